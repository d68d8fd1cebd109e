// The table of faults in docs/fleet.md, on one fleet that is under load throughout. run.sh starts it.
// The environment may set OUTAGE, in seconds; FAULTS, the number of random ones; their SEED; and the crowd's CLIENTS.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Programs, until } from "../support/programs.js";
import { Fleet } from "./fleet.js";
import { Crowd, Player, now } from "./players.js";

const { OUTAGE = 5, FAULTS = 6, SEED = 1, CLIENTS = 15 } = process.env;
const END_CRASHED = 1;
const SECONDS_TO_RACE_AGAIN = 15;

const fleet = new Fleet();
const players = [];
const rooms = [];
let programs;
let crowd;

const sleep = (seconds) => setTimeout(Math.max(seconds, 0) * 1000);
const playersOn = (node) => players.filter(({ seat }) => seat.node === node.name);
const busiestNode = () => fleet.nodes.reduce((a, b) => (playersOn(b).length > playersOn(a).length ? b : a));
const anyHas = (some, kind, since) => some.some((player) => player.all(kind, since).length > 0);
const toldOfDelay = (player, since) => player.all("notice", since).some(({ text }) => /not saved yet/.test(text));

/** At each node, one player opens a private room, which a friend joins through the next, and one asks for quick play. */
async function gather() {
  for (const [index, node] of fleet.nodes.entries()) {
    const host = new Player(programs, `Host ${index}`, node, "new");
    const { code } = await host.first("joined");
    const guest = new Player(programs, `Guest ${index}`, fleet.nodes[(index + 1) % 3], code);
    rooms.push({ code, members: [host, guest] });
    players.push(host, guest, new Player(programs, `Quick ${index}`, node, "quick"));
  }
  crowd = new Crowd(programs, fleet.nodes, Number(CLIENTS), SEED);
  await Promise.all(players.map((player) => player.first("joined")));
  await crowd.until(({ seated }) => seated === crowd.clients);
}

/** The moment before a fault. */
const mark = () => ({ at: now(), figures: crowd.figures });

/** Waits until the database has every run that these players have finished, and checks that it has each once. */
async function assertStoredOnce(some, since, upTo = now()) {
  const finished = some.flatMap((player) =>
    player.all("flown", since).filter(({ at }) => at <= upTo).map(({ seed, ticks }) => `${player.name} ${seed} ${ticks}`),
  );
  assert.notEqual(finished.length, 0);
  let missing;
  await until(async () => {
    await sleep(0.2);
    const rows = await fleet.records.select(
      "SELECT name || ' ' || seed || ' ' || ticks AS run FROM runs JOIN players ON players.id = player",
    );
    missing = finished.filter((run) => !rows.some((row) => row.run === run));
    return missing.length === 0;
  }, () => `Not stored: ${missing}`);
  const repeats = await fleet.records.select("SELECT player FROM runs GROUP BY player, seed HAVING count(*) > 1");
  assert.deepEqual(repeats, []);
  return finished.length;
}

/** Each race that they have begun was flown to its natural end or is still on, and none was corrected. */
function assertFlownWhole(some) {
  for (const player of some) {
    const steps = player.all(["joined", "go", "flown"], player.recoveredAt);
    const dropped = steps.filter(({ event }, i) => steps[i - 1]?.event === "go" && event !== "flown");
    const closed = player.all("result").filter(({ number }) => number !== END_CRASHED);
    assert.deepEqual([...dropped, ...closed, ...player.all(["correction", "failed"])], [], player.story());
  }
}

/** Nobody noticed more than a wait for receipts, and those have now come. */
async function assertRacesWentOn(t, before) {
  const healed = now();
  const count = await assertStoredOnce(players, before.at);
  t.diagnostic(`${count} runs of the players were stored once, within ${(now() - healed).toFixed(1)} s of the fault's end`);
  const after = await crowd.until(({ runs_unsaved }) => runs_unsaved <= before.figures.runs_unsaved);
  await fleet.untilWhole();
  assertFlownWhole(players);
  assert.ok(!anyHas(players, "offline", before.at));
  assert.ok(after.runs_saved > before.figures.runs_saved);
  for (const figure of ["corrections", "mismatches", "disconnects", "gave_up"]) {
    assert.equal(after[figure], before.figures[figure], figure);
  }
}

/** The members of each room are together under its first code, and that code leads a newcomer to them from any node. */
async function assertLinksWork() {
  for (const { code, members } of rooms) {
    assert.deepEqual([...new Set(members.flatMap((member) => member.all("joined").map((seat) => seat.code)))], [code]);
  }
  const visit = async ({ code, members }, node) => {
    const visitor = new Player(programs, "Visitor", node, code);
    const seat = await visitor.first("joined");
    await visitor.program.stop();
    await until(() => members.every((member) => member.seat.node === seat.node), () => visitor.story());
  };
  await Promise.all(rooms.flatMap((room) => fleet.nodes.map((node) => visit(room, node))));
}

/** Saving has to go on through the other two while it is away. */
async function loseBroker(t, harm, heal) {
  const broker = await fleet.brokerOfRecords();
  const before = mark();
  await harm(broker);
  await until(() => players.filter((player) => player.all("flown", before.at).length > 0).length >= 3);
  await assertStoredOnce(players, before.at);
  await sleep(before.at + Number(OUTAGE) - now());
  await heal(broker);
  await assertRacesWentOn(t, before);
}

/** Keeps an outage going for its length, and until half of these players have been told that their runs wait. */
async function sitOut(some, before) {
  await until(() => some.filter((player) => toldOfDelay(player, before.at)).length >= some.length / 2);
  await sleep(before.at + Number(OUTAGE) - now());
}

async function cutNodeOff(t) {
  const node = busiestNode();
  const before = mark();
  await node.cutOff();
  await sitOut(playersOn(node), before);
  await node.reconnect();
  await assertRacesWentOn(t, before);
}

async function replaceEachNode() {
  const [{ last }] = await fleet.records.select("SELECT max(id) AS last FROM runs");
  const before = mark();
  await until(() => playersOn(busiestNode()).some(({ flying }) => flying));
  let racesOn = 0;
  for (const node of [...fleet.nodes].sort((a, b) => playersOn(b).length - playersOn(a).length)) {
    racesOn += await node.drain();
    await node.replace();
    await fleet.untilWhole();
  }
  assert.ok(racesOn > 0);
  await until(() => fleet.nodes.flatMap(playersOn).length === players.length);
  const after = await crowd.until(({ seated }) => seated === crowd.clients);
  assertFlownWhole(players);
  await assertStoredOnce(players, before.at);
  const cutShort = await fleet.records.select(`
    SELECT name, ending FROM runs JOIN players ON players.id = player
    WHERE runs.id > ${last} AND ending != ${END_CRASHED} AND name != 'Visitor'`);
  assert.deepEqual(cutShort, []);
  assert.equal(after.corrections + after.mismatches, before.figures.corrections + before.figures.mismatches);
  await assertLinksWork();
}

async function killRecords(t) {
  const before = mark();
  await fleet.records.kill();
  await sitOut(players, before);
  // A receipt that was on its way may still have come in the first moments.
  const waiting = players.filter((player) => player.all("flown", before.at + 1).length > 0);
  await until(() => waiting.every((player) => toldOfDelay(player, before.at)));
  await fleet.records.start();
  await assertRacesWentOn(t, before);
  await assertLinksWork();
}

/** It is cut off first, so that it dies with runs and a race in its outbox. */
async function killNode(t) {
  const node = busiestNode();
  const before = mark();
  await node.cutOff();
  await sitOut(playersOn(node), before);
  await until(() => anyHas(playersOn(node), "result", before.at));
  const held = playersOn(node).filter((player) => toldOfDelay(player, before.at));
  const heldUpTo = now();
  await sleep(1); // for the outbox to be written
  await until(() => playersOn(node).some(({ flying }) => flying));
  assertFlownWhole(players);
  const own = playersOn(node);
  const others = players.filter((player) => !own.includes(player));
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  await node.kill();
  const killed = now();

  const startElsewhere = (player) => player.all("go", killed).find((go) => go.node !== node.name);
  await until(() => own.every(startElsewhere));
  own.forEach((player) => (player.recoveredAt = startElsewhere(player).at));
  const slowest = Math.max(...own.map(({ recoveredAt }) => recoveredAt - killed));
  t.diagnostic(`its ${own.length} players were racing elsewhere within ${slowest.toFixed(1)} s`);
  stalls.disable();
  assert.ok(slowest - stalls.max / 1e9 <= SECONDS_TO_RACE_AGAIN); // the machine's longest stall is not the fleet's fault
  await crowd.until(({ seated, online }) => seated === crowd.clients && online === crowd.clients);
  assertFlownWhole(others);
  assert.ok(anyHas(others, "flown", killed) && !anyHas(others, "offline", before.at));

  // It comes back twice with the same outbox, as if it had died again before it could note the receipts.
  const disks = [node.folder, node.copyFolder()];
  await node.reconnect();
  for (const disk of disks) {
    await node.program.stop();
    node.folder = disk;
    await node.start();
    await node.program.says(/Sending the \d+ saves that were left[^]*the records service answers/);
    await assertStoredOnce(held, before.at, heldUpTo);
  }
  await fleet.untilWhole();
  await assertLinksWork();
}

/** Faults overlap, but those in one queue take turns. So there is always a node to race on. */
function drawFault(index) {
  const dice = [...createHash("sha256").update(`${SEED} ${index}`).digest()].map((byte) => byte / 256);
  const [broker, node] = [fleet.brokers, fleet.nodes].map((list) => list[Math.floor(dice[0] * list.length)]);
  const kinds = [
    { queue: broker, harm: () => broker.kill(), heal: () => broker.start() },
    { queue: broker, harm: () => broker.freeze(), heal: () => broker.thaw() },
    { queue: node, harm: () => node.cutOff(), heal: () => node.reconnect() },
    { queue: fleet.records, harm: () => fleet.records.kill(), heal: () => fleet.records.start() },
    { queue: fleet.nodes, harm: () => node.kill(), heal: () => node.start() },
    { queue: fleet.nodes, harm: () => node.drain(), heal: () => node.start() },
  ];
  // The first few are one of each kind, so that a short run has them all.
  const kind = kinds[index] ?? kinds[Math.floor(dice[1] * kinds.length)];
  return { ...kind, pause: (dice[2] * OUTAGE) / 6, outage: dice[3] ** 3 * OUTAGE };
}

async function harmAtRandom(t) {
  const queues = new Map();
  for (let index = 0; index < FAULTS; index++) {
    const { queue, harm, heal, pause, outage } = drawFault(index);
    await sleep(pause);
    queues.set(queue, Promise.resolve(queues.get(queue)).then(harm).then(() => sleep(outage)).then(heal));
  }
  await Promise.all(queues.values());
  await fleet.untilWhole();
  const healed = now();
  await Promise.all(players.map((player) => player.first(["go", "saved"], healed)));
  await crowd.until(({ online }) => online === crowd.clients);
  await Promise.all([crowd, ...players].map(({ program }) => program.stop()));
  await until(async () => (await fleet.records.admin("nodes")).nodes.every(({ outbox }) => outbox === 0));
  await assertDatabaseIsSound(t);
}

/** Of all that has happened since the fleet started. */
async function assertDatabaseIsSound(t) {
  const runs = await fleet.records.select(
    "SELECT runs.id, player, name, CAST(seed AS TEXT) AS seed FROM runs JOIN players ON players.id = player",
  );
  for (const player of players) {
    for (const { number: id } of player.all("saved")) {
      const run = runs.find((row) => row.id === id);
      assert.equal(run?.name, player.name, `The confirmed run ${id} is lost.`);
    }
  }
  assert.ok(runs.filter(({ name }) => name.startsWith("Load ")).length >= crowd.figures.runs_saved);
  assert.equal(new Set(runs.map(({ player, seed }) => `${player} ${seed}`)).size, runs.length);

  // A player's counts rise each time that a race is rated, so they must match the races that the player has a place in.
  const careers = await fleet.records.select(`
    WITH placed AS (
      SELECT player, count(*) OVER (PARTITION BY started_at, race) AS people
      FROM runs JOIN races USING (started_at, race) WHERE place > 0 AND birds > 1 AND races.ranked)
    SELECT name, races, rated_races, count(player) AS placed, total(people > 1) AS against_people
    FROM players LEFT JOIN placed ON player = id GROUP BY id`);
  assert.deepEqual(careers.filter((row) => row.races !== row.placed || row.rated_races !== row.against_people), []);
  assert.ok(careers.some((row) => row.rated_races > 0));
  t.diagnostic(`verify: ${(await fleet.records.verify()).trim()}`);
}

const ROWS = {
  "a broker is killed": (t) => loseBroker(t, (broker) => broker.kill(), (broker) => broker.start()),
  "a broker is frozen": (t) => loseBroker(t, (broker) => broker.freeze(), (broker) => broker.thaw()),
  "a node is cut off": cutNodeOff,
  "a node is killed": killNode,
  // By now a room has moved, so its code no longer says where it is, and only the directory does.
  "the records service is killed": killRecords,
  "each node is drained and replaced": replaceEachNode,
  [`${FAULTS} faults come at random, from seed ${SEED}`]: harmAtRandom,
};

test("a fleet under load", async (suite) => {
  programs = new Programs(suite);
  await fleet.start(programs);
  await gather();
  for (const [name, row] of Object.entries(ROWS)) {
    let held = false;
    await suite.test(name, (t) => row(t).then(() => (held = true)));
    // The rest would start from a broken fleet.
    assert.ok(held, [fleet.logs(), ...players.map((player) => player.story())].join("\n"));
  }
});
