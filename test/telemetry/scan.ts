// The stored records, read in the plainest way. Nothing here may come from the product.

const SIGNS = {
  ItemAdded: 1,
  ItemReceived: 1,
  CurrencyCredited: 1,
  CurrencyReceived: 1,
  ItemRemoved: -1,
  ItemSent: -1,
  CurrencyDebited: -1,
  CurrencySent: -1,
};

/** Every command but the catalog's, oldest first, with its `changes`, `move` and `rejection`. */
export function scan(records) {
  return records
    .filter(({ home }) => home !== 'catalog')
    .map((record) => {
      const { time: at, commandId, caller, catalogVersion, events } = record;
      const { actor = null, cause = null, reference = null, tags = {}, zone = null } = record;
      const subjectId = record.home.replace(/^(inventory|player)-/, '');
      const about = { at, subjectId, commandId, caller, actor, cause, reference, tags, zone, catalogVersion };
      const [{ type, playerId, operationIndex, data }] = events;
      if (playerId) return ofMove(about, events);
      const isAccepted = type !== 'CommandRejected';
      const rejection = isAccepted ? undefined : { ...data, operationIndex, enforced: true, position: null };
      return { about, events, kind: 'inventory', isAccepted, rejection, changes: changesIn(events) };
    });
}

function ofMove(header, events) {
  const [{ type, data }] = events;
  const isAccepted = type !== 'MoveRejected';
  const op = { PlayerMoved: 'move', PlayerTeleported: 'teleport' }[type] ?? data.op;
  const zone = isAccepted ? data.zone : (data.request.zone ?? data.stays.zone);
  const [from, to] = isAccepted ? [data.from, data.to] : [data.stays.position, data.request.target];
  const verdict = isAccepted ? data.violation : data;
  const { reasonCode, detail, details } = verdict ?? {};
  return {
    about: { ...header, actor: header.subjectId, zone },
    events,
    kind: 'move',
    isAccepted,
    rejection: verdict && { op, reasonCode, detail, details, enforced: !isAccepted, position: from },
    changes: [],
    move: { op, from, to, seenAt: data.at },
  };
}

function changesIn(events) {
  return events.flatMap(({ type, inventoryId, operationIndex, data }) => {
    const sign = SIGNS[type];
    if (!sign) return [];
    const counterparty = data.toInventoryId ?? data.fromInventoryId ?? null;
    let kind = sign > 0 ? 'source' : 'sink';
    if (counterparty) kind = 'transfer';
    if (events.some((each) => each.type === 'CommandReverted' && each.operationIndex === operationIndex))
      kind = 'correction';
    return [data, ...(data.contents ?? [])].map((goods) => {
      const { itemId = null, currency = null, stackId = null } = goods;
      const quantity = sign * (goods.quantity ?? goods.amount);
      return { kind, inventoryId, itemId, currency, stackId, quantity, counterparty };
    });
  });
}

/** Whether `row` has the value of each of these filters that is given. */
export function has(row, filters, ...names) {
  return names.every((name) => filters[name] === undefined || row[name] === filters[name]);
}

export function matching(commands, filters) {
  const { from = '', to = '9999', tag } = filters;
  const isTagged = ({ tags }) =>
    tag === undefined ||
    Object.entries(tags).some(([name, value]) => [name, `${name}:${value}`].includes(tag));
  return commands.filter(
    (command) =>
      command.about.at >= from &&
      command.about.at < to &&
      has(command, filters, 'kind') &&
      has(command.about, filters, 'subjectId', 'actor', 'cause', 'reference', 'zone') &&
      isTagged(command.about),
  );
}

export function groupsOf(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = JSON.stringify(keyOf(row));
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()];
}

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** `keysOf` gives what to compare, in turn. Null comes last. */
export function sorted(rows, keysOf) {
  return rows.toSorted((first, second) => {
    const [a, b] = [keysOf(first), keysOf(second)];
    const at = a.findIndex((key, index) => key !== b[index]);
    if (at < 0) return 0;
    return b[at] === null || (a[at] !== null && a[at] < b[at]) ? -1 : 1;
  });
}

const QUARTER_HOUR = 900_000;
const wallClocks = new Map();

function wallClock(time, timeZone) {
  const key = `${time} ${timeZone}`;
  if (!wallClocks.has(timeZone))
    wallClocks.set(
      timeZone,
      new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
    );
  if (!wallClocks.has(key))
    wallClocks.set(key, new Date(`${wallClocks.get(timeZone).format(time).replace(' ', 'T')}Z`));
  return wallClocks.get(key);
}

const starts = new Map();

/** Walks back until the local clock shows the start of an interval. */
export function startOf(at, { interval, timeZone = 'UTC' }) {
  if (interval === undefined) return undefined;
  if (interval === 'minute') return `${at.slice(0, 16)}:00.000Z`;
  const walk = (time) => {
    const key = `${time} ${interval} ${timeZone}`;
    if (starts.has(key)) return starts.get(key);
    const local = wallClock(time, timeZone);
    const hour = local.getUTCMinutes() === 0;
    const day = hour && local.getUTCHours() === 0;
    const isStart = {
      hour,
      day,
      week: day && local.getUTCDay() === 1,
      month: day && local.getUTCDate() === 1,
    };
    starts.set(key, isStart[interval] ? new Date(time).toISOString() : walk(time - QUARTER_HOUR));
    return starts.get(key);
  };
  return walk(Math.floor(Date.parse(at) / QUARTER_HOUR) * QUARTER_HOUR);
}
