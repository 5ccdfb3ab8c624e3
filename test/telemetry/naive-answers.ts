import { groupsOf, has, matching, sorted, startOf, sum } from './scan';

// What each list must hold, worked out from the scanned commands.

const inOrder = (rows, { order }) => (order === 'oldest' ? rows : rows.toReversed());
const isCounted = ({ rejection }, filters) =>
  rejection !== undefined && has(rejection, filters, 'op', 'reasonCode', 'enforced');
const shown = ({ about, kind, rejection }) => ({ ...about, kind, ...rejection });

export function rejections(commands, filters) {
  const found = matching(commands, filters).filter((command) => isCounted(command, filters));
  return inOrder(found, filters).map(shown);
}

export function summary(commands, filters) {
  const groupBy = (filters.groupBy ?? 'reason').split(',');
  const byTag = groupBy.find((name) => name.startsWith('tag'));
  const attempts = matching(commands, filters).flatMap((command) => {
    const { at, subjectId, zone, catalogVersion, tags } = command.about;
    const labels = Object.entries(tags)
      .filter(([name]) => byTag === 'tag' || byTag === `tag:${name}`)
      .map(([name, value]) => `${name}:${value}`);
    return (labels.length > 0 ? labels : [null]).map((tag) => ({
      ...command,
      group: {
        ...(filters.interval && { start: startOf(at, filters) }),
        ...(groupBy.includes('subject') && { subjectId }),
        ...(groupBy.includes('zone') && { zone }),
        ...(groupBy.includes('catalogVersion') && { catalogVersion }),
        ...(byTag && { tag }),
      },
    }));
  });
  return groupsOf(attempts, ({ group }) => group).flatMap((all) => {
    const counted = all.filter((command) => isCounted(command, filters));
    const accepted = all.filter(({ isAccepted }) => isAccepted).length;
    const rowOf = ({ length }) => ({
      ...all[0].group,
      rejections: length,
      accepted,
      attempts: all.length,
      rate: length / all.length,
    });
    if (!groupBy.includes('reason')) return [rowOf(counted)];
    return groupsOf(counted, ({ rejection }) => rejection.reasonCode).map((some) => ({
      ...rowOf(some),
      reasonCode: some[0].rejection.reasonCode,
    }));
  });
}

const isReverted = (commands, { about }) =>
  commands.some(({ events }) =>
    events.some(
      ({ type, inventoryId, data }) =>
        type === 'CommandReverted' && inventoryId === about.subjectId && data.commandId === about.commandId,
    ),
  );

function acceptedCommands(commands, filters) {
  const names = ['inventoryId', 'itemId', 'currency'];
  const accepted = commands.filter(({ kind, isAccepted }) => kind === 'inventory' && isAccepted);
  const ownChanges = ({ changes }) => changes.filter(({ kind }) => kind !== 'correction');
  const standing = accepted.filter(
    (command) => command.about.reference !== null && !isReverted(accepted, command),
  );
  const isRepeat = (command, at) => {
    const before = standing
      .slice(0, at)
      .filter(({ about }) => has(about, command.about, 'subjectId', 'cause', 'reference'))
      .flatMap(ownChanges);
    const wasMade = (change) =>
      before.some(
        (earlier) => has(earlier, change, ...names) && earlier.quantity > 0 === change.quantity > 0,
      );
    return ownChanges(command).length > 0 && ownChanges(command).every(wasMade);
  };
  return matching(filters.repeated ? standing.filter(isRepeat) : accepted, filters).filter(
    ({ changes }) => has({}, filters, ...names) || changes.some((change) => has(change, filters, ...names)),
  );
}

export function commands(all, filters) {
  return inOrder(acceptedCommands(all, filters), filters).map(({ about, events, changes }) => ({
    ...about,
    isRevert: events.some(({ type }) => type === 'CommandReverted'),
    isReverted: isReverted(all, { about }),
    changeCount: changes.length,
    changes: changes.slice(0, 20),
  }));
}

export function references(commands, filters) {
  const repeats = acceptedCommands(commands, { ...filters, repeated: true }).map(({ about }) => about);
  const rows = groupsOf(repeats, ({ reference, cause }) => [reference, cause]).map((group) => ({
    reference: group[0].reference,
    cause: group[0].cause,
    repeats: group.length,
    inventories: new Set(group.map(({ subjectId }) => subjectId)).size,
    firstAt: group[0].at,
    lastAt: group.at(-1).at,
  }));
  return sorted(rows, (row) => [-row.repeats, row.reference, row.cause]);
}

export function suspects(commands, filters) {
  const all = commands.filter(({ kind }) => kind === 'move');
  const moves = matching(all, filters).filter(({ move }) => move.op === 'move');
  const isStale = ({ rejection }) => rejection?.reasonCode === 'stale_move';
  const players = filters.subjectId ? [filters.subjectId] : new Set(all.map(({ about }) => about.subjectId));
  const rows = [...players].map((playerId) => {
    const isOwn = ({ about }) => about.subjectId === playerId;
    const own = moves.filter(isOwn);
    const violations = own.filter((each) => isCounted(each, filters) && !isStale(each));
    // An incident lasts until the player gets somewhere.
    const arrivalsBefore = (move) =>
      all.slice(0, all.indexOf(move)).filter((each) => isOwn(each) && each.isAccepted).length;
    const openers = groupsOf(violations, arrivalsBefore).map(([first]) => shown(first));
    const byReason = groupsOf(openers, ({ reasonCode }) => reasonCode);
    const lags = own.map(({ about, move }) => (Date.parse(about.at) - Date.parse(move.seenAt)) / 1000);
    return {
      playerId,
      incidents: openers.length,
      violations: violations.length,
      longestStep: violations
        .filter(({ rejection }) =>
          ['horizontal_step_exceeded', 'speed_exceeded'].includes(rejection.reasonCode),
        )
        .reduce((longest, { rejection }) => Math.max(longest, rejection.details.measured), null),
      reasons: Object.fromEntries(byReason.map((group) => [group[0].reasonCode, group.length])),
      firstAt: violations[0]?.about.at ?? null,
      lastAt: violations.at(-1)?.about.at ?? null,
      acceptedMoves: own.filter(({ isAccepted }) => isAccepted).length,
      staleMoves: own.filter(isStale).length,
      maxLagSeconds: Math.max(0, ...lags),
      examples: openers.slice(-3).reverse(),
    };
  });
  const listed = rows.filter(({ incidents }) => incidents > 0 || filters.subjectId);
  return sorted(listed, (row) => [-row.incidents, -row.violations, row.playerId]);
}

export function ledger(commands, filters) {
  return matching(commands, filters)
    .flatMap(({ about, changes }) => changes.map((change) => ({ ...about, ...change })))
    .filter((entry) => has(entry, filters, 'itemId', 'currency'));
}

export function economy(commands, { from = '', to = '9999', ...filters }) {
  const entries = ledger(commands, filters).filter(({ at }) => at < to);
  // Supply is what everybody holds, so a transfer that did not cancel out would show.
  const supply = (isIn) => String(sum(entries.filter(isIn).map(({ quantity }) => quantity)));
  const flowsOf = (some) => ({
    sources: String(sum(some.map(({ quantity }) => Math.max(quantity, 0)))),
    sinks: String(sum(some.map(({ quantity }) => Math.max(-quantity, 0)))),
  });
  const flows = entries.filter(({ at, counterparty }) => at >= from && !counterparty);
  const items = groupsOf(flows, ({ at, cause }) => [startOf(at, filters), cause]).map((group) => {
    const start = startOf(group[0].at, filters);
    const balances = start && {
      start,
      opening: supply(({ at }) => at < from || at < start),
      closing: supply(({ at }) => startOf(at, filters) <= start),
    };
    return { cause: group[0].cause, ...flowsOf(group), ...balances };
  });
  return {
    opening: supply(({ at }) => at < from),
    ...flowsOf(flows),
    closing: supply(() => true),
    items: sorted(items, ({ start, sources, sinks, cause }) => [start, -sources - sinks, cause]),
  };
}

export function holders(commands, { at = '9999', ...goods }) {
  const entries = ledger(commands, goods).filter((entry) => entry.at <= at);
  const rows = groupsOf(entries, ({ inventoryId }) => inventoryId)
    .map((group) => ({
      inventoryId: group[0].inventoryId,
      quantity: sum(group.map((each) => each.quantity)),
    }))
    .filter(({ quantity }) => quantity > 0);
  return sorted(rows, ({ quantity, inventoryId }) => [-quantity, inventoryId]);
}

export function nearby(commands, { near, radius, zone = 'default' }) {
  const [x, , z] = near.split(',').map(Number);
  const filled = holders(commands, {}).map(({ inventoryId }) => inventoryId);
  const rows = commands
    .flatMap(({ events }) => events)
    .filter(({ type, inventoryId }) => type === 'InventoryCreated' && filled.includes(inventoryId))
    .map(({ inventoryId, data }) => ({ inventoryId, zone: 'default', ...data }))
    .filter((place) => place.position && place.zone === zone);
  const square = ({ position }) => (position.x - x) ** 2 + (position.z - z) ** 2;
  return rows
    .filter((place) => square(place) <= radius ** 2)
    .map((place) => ({ ...place, distance: expect.closeTo(Math.sqrt(square(place)), 9) }));
}

function timeline(commands, { type, itemId, currency, ...period }, isTold) {
  const isAsked = (event) => {
    const named = [event.data.details ?? event.data, ...(event.data.contents ?? [])];
    const isOfGoods = named.some((each) => has(each, { itemId, currency }, 'itemId', 'currency'));
    return isOfGoods && (type === undefined || type.split(',').includes(event.type));
  };
  return matching(commands, period).flatMap(({ about, events }) => {
    const { at, subjectId, commandId, catalogVersion } = about;
    return events
      .filter((event) => isTold(event, about) && isAsked(event))
      .map((event) => ({ at, subjectId, commandId, catalogVersion, ...event }));
  });
}

export function events(commands, id, filters) {
  return timeline(commands, filters, ({ inventoryId }) => inventoryId === id);
}

export function history(commands, id, filters) {
  return timeline(commands, filters, ({ inventoryId, playerId, data }, { actor }) => {
    if (inventoryId === id || playerId === id) return true;
    // Of the two ends of a transfer, the player's own is told, or else the sender's.
    return actor === id && data.fromInventoryId === undefined && data.toInventoryId !== id;
  });
}
