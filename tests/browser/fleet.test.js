// A page that one node served, on the other nodes of its fleet.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, Rig, Tab, until } from "./harness.js";

/** Starts a broker and the records service, and returns a function that adds a game node. */
async function startFleet(rig) {
  const program = join(process.env.BIN, "flaprace-server");
  const key = join(rig.folder(), "fleet.key");
  assert.equal(await rig.run(program, ["make-key", key]).exited, 0);
  const broker = rig.run("nats-server", ["--addr", "127.0.0.1", "--port", "-1"]);
  const [, address] = await broker.says(/client connections on ([\d.:]+)/);
  const flags = ["--nats", `nats://${address}`, "--key-file", key];
  rig.run(program, ["--role", "records", "--http", "off", "--data-dir", rig.folder(), ...flags]);
  return (...more) => rig.server("--role", "game", ...flags, ...more);
}

/** A proxy that takes a prefix off the path of a WebSocket, and passes it to `proxy.target`. */
async function startProxy(t, prefix) {
  const proxy = createServer((visitor) =>
    visitor.once("data", (request) => {
      const text = request.toString();
      const [host, port] = proxy.target.split(":");
      const node = connect(port, host);
      [visitor, node].forEach((end) => end.on("error", () => {}).on("close", () => [visitor, node].forEach((each) => each.destroy())));
      node.write(text.startsWith(`GET ${prefix}/`) ? text.replace(prefix, "") : "GET /nowhere HTTP/1.0\r\n\r\n");
      visitor.pipe(node).pipe(visitor);
    }),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return Object.assign(proxy, { url: `http://127.0.0.1:${proxy.address().port}` });
}

const allows = (node, url) =>
  until(async () => (await fetch(node.url)).headers.get("Content-Security-Policy").split(/[ ;]/).includes(url.replace("http", "ws")));
const hasPlayers = (node, count) => until(async () => (await node.text("/metrics")).includes(`\nflaprace_players ${count}\n`));

async function hostRoom(rig, node) {
  const host = rig.desktop("--connect", node.address, "--create", "--wait-for", "3", "--name", "Desk");
  return (await host.says(/^Room (\w+):/))[1];
}

test("a tab reaches a room behind another node's URL, and keeps it when that node dies", async (t) => {
  const rig = new Rig(t);
  const addNode = await startFleet(rig);
  const proxy = await startProxy(t, "/n/2");
  const far = await addNode("--node-url", `${proxy.url}/n/2/`);
  proxy.target = far.address;
  const code = await hostRoom(rig, far);
  const near = await addNode();
  await allows(near, proxy.url);

  const tab = await Tab.open(await rig.browser(), `${near.url}/r/${code}`, DESKTOP);
  await tab.shows(/^text Desk/);
  await hasPlayers(far, 2);
  assert.deepEqual(tab.errors, []);

  await far.stop("SIGKILL");
  await hasPlayers(near, 2);
  await tab.until(() => tab.find(/^scene lobby$/) && tab.find(/^text Desk/));
  assert.equal(tab.page.url().split("?")[0], `${near.url}/r/${code}`);
});

test("a tab outlives the node that served it", async (t) => {
  const rig = new Rig(t);
  const addNode = await startFleet(rig);
  const front = await addNode();
  const code = await hostRoom(rig, front);
  const other = await addNode();
  await allows(front, other.url);
  const tab = await Tab.open(await rig.browser(), `${front.url}/r/${code}`, DESKTOP);
  await tab.shows(/^text Desk/);

  await front.stop("SIGKILL");
  await hasPlayers(other, 2);
  await tab.until(() => tab.find(/^scene lobby$/) && tab.find(/^text Desk/));
});

test("a tab loads its page again when its room is drained to a node that the page's policy does not name", async (t) => {
  const rig = new Rig(t);
  const addNode = await startFleet(rig);
  const old = await addNode();
  const code = await hostRoom(rig, old);
  const front = await addNode("--max-rooms", "1");
  await allows(front, old.url);
  await hostRoom(rig, front); // so that it has no room for another
  const tab = await Tab.open(await rig.browser(), `${front.url}/r/${code}`, DESKTOP);
  await tab.shows(/^text Desk/);

  const fresh = await addNode();
  await allows(front, fresh.url);
  const reloaded = tab.page.waitForNavigation({ timeout: 90_000 });
  old.admin("drain");
  await reloaded;
  await hasPlayers(fresh, 2);
  assert.equal(await old.exited, 0);
});
