import { stringify } from 'yaml';
import { routesOf } from '../api/helpers';
import { SECRETS } from '../support/http';
import { mangled, mangledBytes, setField, TEXTS } from './awkward';
import { Values } from './values';

/** Served, but not in the document. */
const FILES = ['/openapi.json', '/docs', '/docs/{file}', '/console/{file}', '/console/assets/{file}'];

/** Headers that the document does not mention, but that Node, Fastify or a plugin acts on. */
const HEADERS = {
  'content-type': [
    '',
    ';',
    'text/plain',
    'application/yaml',
    'application/json; charset=utf-16',
    'multipart/form-data',
  ],
  'content-encoding': ['gzip'],
  accept: ['', 'text/html', '*/*;q=x'],
  'accept-encoding': ['br;q=', '*'],
  'accept-version': ['1.x'],
  range: ['bytes=0-0', 'bytes=99999999-', 'bytes=5-1,x'],
  'if-none-match': ['*', '"1-1"', ','],
  'if-match': ['"x"'],
  'if-modified-since': ['never'],
  'if-unmodified-since': ['Thu, 01 Jan 1970 00:00:00 GMT'],
  expect: ['100-continue', 'wonders'],
  upgrade: ['websocket', 'h2c'],
  connection: ['upgrade', 'close'],
  authorization: ['', 'Bearer', `Bearer ${SECRETS.backend}`, `Bearer ${SECRETS.analyst}`],
  host: ['', '[', 'a:b:c'],
  origin: ['null'],
};

const HANDSHAKE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

const RAW_ESCAPES = [
  '%',
  '%zz',
  '%ff',
  '%00',
  '%ed%a0%80',
  '%2f',
  '%2e%2e',
  '%25',
  '+',
  ';',
  '//',
  '?',
  '&',
  '=',
  '[]',
];

/** Makes requests and socket frames: as the document describes them, and spoilt in every part. */
export class Requests {
  readonly values;
  readonly routes;
  /** Requests for the next page of a list. */
  private readonly sequels = [];
  /** Bodies that were accepted, by route. */
  private readonly good = new Map();

  constructor(
    private readonly chance,
    document,
  ) {
    this.values = new Values(chance, document.components.schemas);
    const files = FILES.map((path) => [
      path,
      { get: { parameters: [{ in: 'path', name: 'file', required: true }] } },
    ]);
    this.routes = routesOf({ paths: { ...Object.fromEntries(files), ...document.paths } });
    for (const { name, operation } of this.routes) {
      const examples = Object.values(operation.requestBody?.content['application/json'].examples ?? {});
      this.good.set(name, { examples: examples.map(({ value }) => value), recent: [] });
    }
  }

  /** `isSpoilt` false gives one that fits the document. */
  to(route, isSpoilt) {
    const { chance } = this;
    const { name, method, template, operation } = route;
    const parts = { path: {}, query: {}, header: name === 'GET /game/socket' ? { ...HANDSHAKE } : {} };
    const parameters = (operation.parameters ?? []).filter(({ name }) => name !== 'cursor');
    for (const { in: place, name, required, schema = { type: 'string' } } of parameters) {
      if (required || chance.happens(Math.min(0.3, 2 / parameters.length)))
        parts[place][name] = String(
          this.values.of(schema, place === 'query' && /^(from|to)$/.test(name) ? '' : name),
        );
    }
    const request = { name, method, template, ...parts, value: this.bodyFor(route) };
    return this.finish(isSpoilt ? this.spoil(request) : request);
  }

  /** The next page of a list, perhaps spoilt; undefined if none has had one. */
  sequel(isSpoilt) {
    const request = this.sequels.pop();
    return request && this.finish(isSpoilt ? this.spoil(request) : request);
  }

  frame(isSpoilt) {
    const { chance } = this;
    const entry = { ref: 1, ...this.values.of({ $ref: '#/components/schemas/Entry' }) };
    if (!isSpoilt) return { entry, bytes: JSON.stringify(entry) };
    if (chance.happens(0.25)) return { bytes: mangledBytes(chance, JSON.stringify(entry)) };
    const spoilt = mangled(chance, entry);
    return { entry: spoilt, bytes: JSON.stringify(spoilt) };
  }

  learn({ source }, { status, headers, text, body }) {
    const { values, sequels } = this;
    if (status >= 300) return;
    for (const [, stackId] of [...text.matchAll(/"(?:stackId|toStackId)":"([\w-]+)"/g)].slice(-3))
      values.remember('stackId', stackId);
    for (const [, eventId] of [...text.matchAll(/^id: (.+)$/gm)].slice(-1))
      values.remember('eventId', eventId);
    if (body?.commandId) values.remember('commandId', body.commandId);
    if (source.template.endsWith('/save') && body) values.remember('save', body);
    const cursor = body?.next ?? body?.resume ?? headers['next-cursor'];
    if (cursor && sequels.length < 10) sequels.push({ ...source, query: { ...source.query, cursor } });
    const good = this.good.get(source.name);
    if (source.value !== undefined) good.recent = [...good.recent, source.value].slice(-10);
  }

  private bodyFor({ name, operation }) {
    const { examples, recent } = this.good.get(name);
    const schema = operation.requestBody?.content['application/json'].schema;
    if (!schema) return undefined;
    const known = this.chance.oneOf([examples, recent]);
    return known.length > 0 && this.chance.happens(0.35) ? this.chance.oneOf(known) : this.values.of(schema);
  }

  private spoil(valid) {
    const { chance } = this;
    const request = structuredClone(valid);
    const change = (table) => {
      const key = chance.oneOf([...Object.keys(table), ...Object.keys(table), chance.oneOf(TEXTS)]);
      const isTweaked = Object.hasOwn(table, key) && chance.happens(0.5);
      setField(table, key, isTweaked ? mangledBytes(chance, table[key]).toString() : chance.oneOf(TEXTS));
    };
    const ofAny = [
      () => change(request.path),
      () => change(request.query),
      () => Object.keys(request.header).length > 0 && change(request.header),
      () =>
        (request.suffix = chance.oneOf([
          ...RAW_ESCAPES,
          ...Object.keys(request.query).map((key) => `&${key}=1`),
        ])),
      () => (request.method = chance.oneOf(['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'OPTIONS', 'PATCH'])),
      () => {
        const [name, choices] = chance.oneOf(Object.entries(HEADERS));
        request.header[name] = chance.oneOf(chance.happens(0.8) ? choices : TEXTS);
      },
    ];
    const ofBody = [
      ...Array(4).fill(() => (request.value = mangled(chance, request.value))),
      () => (request.spoilsBytes = true),
    ];
    do chance.oneOf(request.value !== undefined && chance.happens(0.75) ? ofBody : ofAny)();
    while (chance.happens(0.2));
    return request;
  }

  private finish(source) {
    const { chance } = this;
    const { method, template, path, query, header, value, suffix = '', spoilsBytes } = source;
    const escape = (text) => encodeURIComponent(text.toWellFormed());
    const search = Object.entries(query).map(([name, text]) => `${escape(name)}=${escape(text)}`);
    const url =
      template.replace(/\{(\w+)\}/g, (_, name) => escape(path[name])) +
      (search.length ? `?${search.join('&')}` : '');

    const isYaml = source.name === 'PUT /catalog' && chance.happens(0.5);
    const text = value === undefined ? undefined : (isYaml ? stringify : JSON.stringify)(value);
    const body = spoilsBytes ? mangledBytes(chance, text) : text;
    const headers = { authorization: `Bearer ${SECRETS.ops}` };
    if (body !== undefined) {
      headers['content-type'] = `application/${isYaml ? 'yaml' : 'json'}`;
      headers['content-length'] = Buffer.byteLength(body);
    }
    for (const [name, given] of Object.entries(header)) {
      // As far as HTTP can carry them.
      if (/^[a-z][\w-]*$/i.test(name))
        headers[name] = Buffer.from(given)
          .toString('latin1')
          .replace(/[^ -~\x80-\xff]/g, '');
    }
    return { source, method, path: url + suffix, headers, body };
  }
}
