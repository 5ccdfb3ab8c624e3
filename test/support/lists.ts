import { SECRETS } from './http';

/** What is undefined is left out. */
export function withQuery(path, query = {}) {
  const text = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  return text.size > 0 ? `${path}?${text}` : path;
}

/** The body of a question that must succeed. With a `body` it is a POST. */
export async function ask(api, path, query = {}, body = undefined) {
  const url = withQuery(path, query);
  const answer = await api.send(body ? 'POST' : 'GET', url, { body, as: 'analyst' });
  if (answer.status !== 200) throw new Error(`${url} answered ${answer.status}: ${answer.body.detail}`);
  return answer.body;
}

/** The first page of a list, with the items of all its pages. */
export async function askAll(api, path, query = {}, body = undefined) {
  const first = await ask(api, path, query, body);
  const items = [...first.items];
  for (let page = first; page.next !== null; items.push(...page.items)) {
    expect(page.items).toHaveLength(query.limit ?? 100);
    page = await ask(api, path, { ...query, cursor: page.next }, body);
    expect(page.items).not.toHaveLength(0);
  }
  return { ...first, items };
}

export async function itemsOf(api, path, query = {}) {
  return (await askAll(api, path, query)).items;
}

export async function download(api, table, query) {
  const url = withQuery(`/telemetry/export/${table}`, query);
  const response = await fetch(api.url + url, { headers: { authorization: `Bearer ${SECRETS.analyst}` } });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${bytes}`);
  return { bytes, headers: Object.fromEntries(response.headers) };
}

export function linesOf({ bytes }) {
  return String(bytes)
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** A clock for `startService` that moves only when it is told to. Each method answers the time. */
export function fakeClock(start) {
  let now = Date.parse(start);
  const pass = (ms) => new Date((now += ms)).toISOString();
  return { now: () => now, pass, set: (time) => pass(Date.parse(time) - now) };
}
