// Writes src/client/schema.ts from the built service's OpenAPI document. With --check, fails if it differs.
import 'reflect-metadata';
import { Logger } from '@nestjs/common';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, URL } from 'node:url';
import process from 'node:process';
import openapiTS, { astToString } from 'openapi-typescript';
import { format, resolveConfig } from 'prettier';
import { readConfig } from '../dist/config.js';
import { Service } from '../dist/service.js';

const FILE = fileURLToPath(new URL('../src/client/schema.ts', import.meta.url));

async function fetchDocument() {
  Logger.overrideLogger(false);
  const data = mkdtempSync(join(tmpdir(), 'stowage-schema-'));
  const settings = {
    host: '127.0.0.1',
    port: '0',
    data,
    store: 'embedded',
    namespace: 'stowage',
    cacheMb: '1',
  };
  const service = await Service.start(readConfig(settings));
  try {
    return await (await globalThis.fetch(`${service.url}/openapi.json`)).json();
  } finally {
    await service.stop();
    rmSync(data, { recursive: true });
  }
}

const document = await fetchDocument();
const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { operationId }]) => [operationId, [method.toUpperCase(), path]]),
);
const filterValues = (name) =>
  document.paths['/audit/rejections'].get.parameters.find((each) => each.name === name).schema.enum;
const source = `// Generated from the OpenAPI document by \`npm run generate\`. Do not edit.

export const ROUTES = ${JSON.stringify(Object.fromEntries(routes))} as const;

export const REASON_CODES = ${JSON.stringify(filterValues('reasonCode'))} as const;

/** Those of a command, and teleport. */
export const OPS = ${JSON.stringify(filterValues('op'))} as const;

export const EVENT_TYPES = ${JSON.stringify(document.components.schemas.TimelineEntry.properties.type.enum)} as const;

${astToString(await openapiTS(document))}`;
const formatted = await format(source, { ...(await resolveConfig(FILE)), filepath: FILE });

if (!process.argv.includes('--check')) writeFileSync(FILE, formatted);
else if (readFileSync(FILE, 'utf8') !== formatted) {
  process.stderr.write('src/client/schema.ts differs from the API. Run `npm run generate`.\n');
  process.exitCode = 1;
}
