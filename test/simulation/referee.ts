import { isRejection } from '../../src/domain/aggregate';
import { decide } from '../../src/domain/inventory/decide';
import { Inventory } from '../../src/domain/inventory/inventory';
import { inventoriesNamed } from '../../src/domain/inventory/operations';
import { RuledInventory } from '../../src/domain/inventory/ruled-inventory';
import { viewInventory } from '../../src/domain/inventory/view';
import { decideMove, decideTeleport } from '../../src/domain/movement/decide';
import { eventFault } from '../../src/domain/soundness';
import { bytesPerEvent } from '../../src/log/record';
import { subjectOf } from '../../src/log/streams';
import { inventoryCommandReply, reply } from '../../src/reply';
import { State } from '../domain/world';
import { Broken, mustEqual, PROMISES } from './promises';
import { CHEST_PLACE } from './workload';

const ID_START = '00000000-0000-4000-8000-';
const IDS = new RegExp(`${ID_START}\\d{12}`, 'g');
const LANDMARK_EVERY_VERSIONS = 7;

export const idOf = (count) => ID_START + String(count).padStart(12, '0');

/**
 * The game as one careful machine would have played it. It takes each record at its commit point, decides the
 * command again on all that came before, and holds every answer against the result.
 */
export class Referee {
  readonly state = new State();
  /** By catalog version. */
  readonly rules = [];
  readonly catalogs = [];
  /** Every command made so far. Its records carry its number in a tag. */
  readonly commands = [];
  readonly records = [];
  /** Past states to ask for again. */
  readonly landmarks = [];
  private readonly latestLandmarks = new Map();
  /** Records by their subject and key, `once` token, or the command that they revert. */
  private readonly byToken = new Map();

  commit(record) {
    const { home, commandId, once, events, tags, time } = record;
    const command = this.commands[tags?.number];
    const claim = (token) => {
      if (this.byToken.has(token)) throw new Broken(PROMISES.oneOutcome, `${token} is stored twice`);
      this.byToken.set(token, record);
    };
    if (commandId !== null) claim(`${home} key ${commandId}`);
    if (command?.envelope.dryRun) throw new Broken(PROMISES.whole, `the dry run ${commandId} is stored`);
    if (command?.kind === 'inventory') this.decideOperationsAgain(command, record);
    else if (command) this.decideMovementAgain(command, record);
    if (once !== undefined && !isRejection(events[0])) claim(`${home} once ${once}`);

    for (const event of events) {
      this.evolve(event);
      if (event.type === 'CommandReverted')
        claim(`inventory-${event.inventoryId} revert ${event.data.commandId}`);
    }
    for (const id of new Set(events.map(({ inventoryId }) => inventoryId))) if (id) this.mark(id, time);
    this.records.push(record);
  }

  /** Call when a message is sent. Returns the check of its answer, which must show all that was committed by now. */
  expectation(message) {
    const { kind, envelope, request, inventoryId = envelope?.subjectId } = message;
    if (kind === 'publish') {
      return ({ body }) =>
        mustEqual(PROMISES.survives, 'a new catalog', this.catalogs[body.version], request);
    }
    const { version } = this.state.inventory(inventoryId);
    if (kind === 'read') return (answer) => this.checkRead(message, version, answer);
    const isMovement = kind === 'move' || kind === 'teleport';
    const existed = isMovement ? this.state.player(inventoryId).standing !== null : version > 0;
    return (answer) => {
      if (answer.status === 404)
        mustEqual(PROMISES.survives, `whether ${inventoryId} is lost`, existed, false);
      else if (kind === 'create') this.checkCreation(inventoryId, answer);
      else if (!envelope.dryRun) this.checkOutcome(message, isMovement, answer);
    };
  }

  private checkCreation(id, { status }) {
    if (status < 300 && !this.state.inventory(id).exists)
      throw new Broken(PROMISES.survives, `${id} was created, and is not in the log`);
  }

  private checkOutcome({ envelope: { subjectId, commandId }, request }, isMovement, { status, body }) {
    const key = `${isMovement ? 'player' : 'inventory'}-${subjectId} key ${commandId}`;
    const record = this.byToken.get(key);
    if (!record) throw new Broken(PROMISES.survives, `${key} got ${status}, and is not in the log`);
    const what = `the answer to ${key}`;
    if (record.tags.number !== request.tags.number) return mustEqual(PROMISES.oneOutcome, what, status, 422);
    if (!isMovement) return mustEqual(PROMISES.oneOutcome, what, body, inventoryCommandReply(record).body);
    const { reasonCode, stays, sequence = stays?.sequence } = record.events[0].data;
    mustEqual(PROMISES.oneOutcome, what, [body.reasonCode, body.sequence], [reasonCode, sequence]);
  }

  private checkRead({ inventoryId: id, moment, landmark }, versionAtStart, { status, body }) {
    const viewOf = (snapshot) =>
      reply(viewInventory(new RuledInventory(new Inventory(id, snapshot), this.rules[body.catalogVersion])))
        .body;
    if (landmark) {
      mustEqual(PROMISES.past, `the status of ${id} at ${moment}`, status, 200);
      return mustEqual(PROMISES.past, `${id} at ${moment}`, body, viewOf(landmark.snapshot));
    }
    const [version, present] = [body.version ?? 0, this.state.inventory(id)];
    if (version < versionAtStart || version > present.version) {
      const range = `${versionAtStart} to ${present.version}`;
      throw new Broken(PROMISES.survives, `${id} was read at version ${version}, where ${range} is due`);
    }
    if (status === 200 && version === present.version)
      mustEqual(PROMISES.whole, `${id} at version ${version}`, body, viewOf(present.toSnapshot()));
  }

  private decideOperationsAgain({ envelope, request }, { events, receipt, ...header }) {
    const { actor, consent = [], once, operations } = request;
    if (events[0].type === 'CommandRejected') {
      mustEqual(PROMISES.audited, 'the request kept with a rejection', events[0].data.request, request);
      // A rejection holds only its own stream, so what it saw of any other may have changed since.
      const looksElsewhere =
        inventoriesNamed(envelope.subjectId, request).length > 1 ||
        operations.some(({ op }) => op === 'revert');
      if (looksElsewhere || events[0].data.reasonCode === 'out_of_reach') return;
    }
    const given = {
      rules: this.rules[header.catalogVersion],
      inventory: (id) => this.state.inventory(id),
      pastCommand: (id, key) => {
        const [past, revertedBy] = ['key', 'revert'].map((kind) =>
          this.byToken.get(`inventory-${id} ${kind} ${key}`),
        );
        return past && { events: past.events, revertedBy };
      },
      // An actor's position may be a little old, so it is taken on trust.
      actor: actor && { id: actor, consent, whereabouts: CHEST_PLACE },
      isOps: envelope.caller.role === 'ops',
      newId: (
        (count) => () =>
          idOf(count--)
      )(1e12 - 1),
      bytesPerEvent: () => bytesPerEvent(header),
    };
    const due = decide(envelope.subjectId, request, given, this.byToken.get(`${header.home} once ${once}`));
    const withoutIds = (decision) => JSON.stringify(decision).replace(IDS, '');
    const [stored, again] = [withoutIds([events, receipt.summary]), withoutIds([due.events, due.summary])];
    if (stored !== again) mustEqual(PROMISES.serial, header.commandId, JSON.parse(stored), JSON.parse(again));
  }

  private decideMovementAgain({ kind, request }, { home, commandId, events: [event], catalogVersion, time }) {
    // The weight that a player carries may be a little old, so it too is taken on trust.
    if ((event.data.violation ?? event.data).reasonCode === 'overweight') return;
    const [player, rules] = [this.state.player(subjectOf(home)), this.rules[catalogVersion]];
    const due =
      kind === 'move'
        ? decideMove(player, request, new Inventory(player.id), rules, time)
        : decideTeleport(player, request, rules, time);
    mustEqual(PROMISES.serial, commandId, event, due);
  }

  private evolve(event) {
    const { state } = this;
    const { inventoryId, playerId } = event;
    const subject = inventoryId
      ? state.inventory(inventoryId)
      : playerId
        ? state.player(playerId)
        : state.catalog;
    const fault = eventFault(subject, event);
    if (fault) throw new Broken(PROMISES.conserved, `${event.type} of ${inventoryId ?? playerId} ${fault}`);
    state.evolve(event);
    if (event.type !== 'CatalogPublished') return;
    this.rules[event.data.version] = state.catalog.rules;
    this.catalogs[event.data.version] = event.data.catalog;
  }

  private mark(inventoryId, time) {
    const inventory = this.state.inventory(inventoryId);
    const { version } = inventory;
    const latest = this.latestLandmarks.get(inventoryId);
    if (latest?.snapshot.version === version) return;
    // Only the next change shows whether a landmark was the last of its millisecond.
    if (latest && time > latest.time) latest.moments.push(latest.time);
    this.latestLandmarks.delete(inventoryId);
    if (version % LANDMARK_EVERY_VERSIONS !== 1) return;
    const landmark = { inventoryId, time, moments: [version], snapshot: inventory.toSnapshot() };
    this.latestLandmarks.set(inventoryId, landmark);
    this.landmarks.push(landmark);
  }
}
