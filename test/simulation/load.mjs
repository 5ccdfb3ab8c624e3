// Loads the simulation and the real source outside jest, whose sandbox is several times slower.
import 'reflect-metadata';
import { transformSync } from '@swc/core';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import jestConfig from '../../jest.config.mjs';

const require = createRequire(import.meta.url);
const [[, swcOptions]] = Object.values(jestConfig.transform);
const compiled = new Map();

function compile(source, filename) {
  if (!compiled.has(source)) {
    const { code } = transformSync(source, { ...swcOptions, filename, sourceMaps: 'inline' });
    // A dynamic import names the built file.
    compiled.set(source, code.replace(/(require\("\.[^"]+)\.js"/g, '$1"'));
  }
  return compiled.get(source);
}

/** A fresh copy of every module, with `bug` planted in it if one is given. No file is changed. */
export function loadSimulation(bug) {
  const session = require.resolve('../../src/log/eventstoredb/session.ts');
  const target = bug && require.resolve(`../../src/${bug.file}`);
  require.extensions['.ts'] = (module, file) => {
    if (file === session) return void (module.exports = require('./network.ts'));
    const source = readFileSync(file, 'utf8');
    module._compile(compile(file === target ? plant(bug, source) : source, file), file);
  };
  for (const file of Object.keys(require.cache)) if (file.endsWith('.ts')) delete require.cache[file];
  return require('./simulate.ts').simulate;
}

function plant({ file, right, wrong }, source) {
  const pieces = source.split(right);
  if (pieces.length !== 2)
    throw new Error(`A planted bug no longer applies: src/${file} must have this just once: ${right}`);
  return pieces.join(wrong);
}
