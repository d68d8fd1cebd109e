// Three clustered brokers, a records service and three game nodes, and the ways to harm them. BIN names the programs.
//
// Each node has a network namespace, with one link for its players and one for the brokers. All else runs in the
// test's own namespace, which run.sh makes.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, statSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { until } from "../support/programs.js";

const SERVER = join(process.env.BIN, "flaprace-server");
const HUB = "10.0.0.1"; // where the brokers and the records service are
const NUMBERS = [1, 2, 3];
const urls = (port) => NUMBERS.map((number) => `nats://${HUB}:${port + number}`).join();

const output = async (command, ...flags) => (await promisify(execFile)(command, flags, { maxBuffer: 1 << 28 })).stdout;
const shell = (script) => output("sh", "-ec", script);

/** A program that can be started again. */
class Daemon {
  log = "";

  constructor(programs) {
    this.programs = programs;
  }

  async launch(ready, command, ...flags) {
    this.program = this.programs.run(command, flags);
    this.program.child.stderr.on("data", (text) => (this.log += text));
    await this.program.says(ready);
  }

  async kill() {
    const [, signal] = await this.program.stop("SIGKILL");
    assert.equal(signal, "SIGKILL", `It had already stopped:\n${this.program.output}`);
  }
}

class Broker extends Daemon {
  constructor(programs, number) {
    super(programs);
    this.number = number;
    this.name = `broker-${number}`;
  }

  start() {
    return this.launch(/Server is ready/, "nats-server", ...[
      ...["--addr", HUB, "--port", 4220 + this.number, "--http_port", 8220 + this.number],
      ...["--cluster_name", "test", "--cluster", `nats://${HUB}:${6220 + this.number}`, "--routes", urls(6220)],
    ]);
  }

  freeze() {
    this.program.child.kill("SIGSTOP");
  }

  thaw() {
    this.program.child.kill("SIGCONT");
  }

  async monitor(page) {
    return (await fetch(`http://${HUB}:${8220 + this.number}/${page}`)).json();
  }
}

class Member extends Daemon {
  constructor(programs, key) {
    super(programs);
    this.key = key;
    this.folder = programs.folder();
  }

  get flags() {
    return ["--nats", urls(4220), "--key-file", this.key, "--data-dir", this.folder, "--rank-automatic"];
  }

  async admin(...words) {
    return JSON.parse(await output(SERVER, "admin", ...words, "--json", "--data-dir", this.folder));
  }
}

class Records extends Member {
  name = "records";

  start() {
    return this.launch(/web on/, SERVER, ...this.flags, "--role", "records", "--http", "127.0.0.1:0");
  }

  async select(sql) {
    const database = join(this.folder, "flaprace.db");
    return JSON.parse((await output("sqlite3", "-readonly", "-json", "-cmd", ".timeout 30000", database, sql)) || "[]");
  }

  /** Fails unless it exits 0. */
  verify() {
    return output(SERVER, "verify", "--data-dir", this.folder);
  }
}

class GameNode extends Member {
  constructor(programs, key, number) {
    super(programs, key);
    this.number = number;
    this.name = `node-${number}`;
    this.address = `10.1.${number}.2`;
  }

  async wire() {
    const holder = this.programs.run("unshare", ["--net", "sh", "-c", "echo ready; exec cat"]);
    await holder.says(/ready/);
    const [n, pid] = [this.number, holder.child.pid];
    this.enter = ["nsenter", `--net=/proc/${pid}/ns/net`];
    await shell(`
      ip link add players${n} type veth peer name players netns ${pid}
      ip link add brokers${n} type veth peer name brokers netns ${pid}
      ip address add 10.1.${n}.1/24 dev players${n}; ip link set players${n} up
      ip address add 10.2.${n}.1/24 dev brokers${n}; ip link set brokers${n} up`);
    await output(...this.enter, "sh", "-ec", `
      ip link set lo up
      ip address add 10.1.${n}.2/24 dev players; ip link set players up
      ip address add 10.2.${n}.2/24 dev brokers; ip link set brokers up
      ip route add default via 10.1.${n}.1; ip route add ${HUB} via 10.2.${n}.1`);
  }

  // Players are told the server's name, so they can say which node they are on. With the long grace, a client that a
  // busy machine holds up is not corrected.
  start() {
    return this.launch(/web on/, ...this.enter, SERVER, ...this.flags, ...[
      ...["--role", "game", "--node-name", this.name, "--name", this.name, "--node-address", this.address],
      ...["--exempt", "10.0.0.0/8", "--grace-ms", "5000"],
    ]);
  }

  /** Packets to and from the brokers vanish, and neither end is told. */
  cutOff() {
    return shell(`ip link set brokers${this.number} down`);
  }

  reconnect() {
    return shell(`ip link set brokers${this.number} up`);
  }

  /** Waits until it has exited, and returns how many races were on. */
  async drain() {
    const { races_on: races } = await this.admin("drain");
    const { child } = this.program;
    await until(() => child.exitCode !== null || child.signalCode !== null, () => this.program.output);
    assert.equal(child.exitCode, 0, this.program.output);
    return races;
  }

  copyFolder() {
    const copy = this.programs.folder();
    cpSync(this.folder, copy, { recursive: true, filter: (path) => !statSync(path).isSocket() });
    return copy;
  }

  /** Only its address stays: the name and the disk are new. */
  replace() {
    this.name += "b";
    this.folder = this.programs.folder();
    return this.start();
  }
}

export class Fleet {
  async start(programs) {
    assert.deepEqual(networkInterfaces(), {}, "This test changes its network, so start it with run.sh.");
    await shell(`ip link set lo up; ip address add ${HUB}/32 dev lo`);
    const key = join(programs.folder(), "fleet.key");
    await output(SERVER, "make-key", key);
    this.brokers = NUMBERS.map((number) => new Broker(programs, number));
    this.records = new Records(programs, key);
    this.nodes = NUMBERS.map((number) => new GameNode(programs, key, number));
    await Promise.all([...this.brokers.map((broker) => broker.start()), ...this.nodes.map((node) => node.wire())]);
    await this.untilClustered();
    await Promise.all([this.records, ...this.nodes].map((member) => member.start()));
    await this.untilWhole();
  }

  async untilClustered() {
    for (const broker of this.brokers) {
      await until(async () => new Set((await broker.monitor("routez")).routes?.map((route) => route.remote_id)).size === 2);
    }
  }

  /** Until the service hears from every node. */
  async untilWhole() {
    await this.untilClustered();
    await until(async () => {
      const { nodes } = await this.records.admin("nodes");
      return this.nodes.every(({ name }) => nodes.some(({ node, state }) => node === name && state === "ready"));
    });
  }

  /** The one that every save passes through. */
  brokerOfRecords() {
    return until(async () => {
      const pages = await Promise.all(this.brokers.map((broker) => broker.monitor("connz")));
      return this.brokers[pages.findIndex(({ connections }) => connections.some(({ ip }) => ip === HUB))];
    });
  }

  logs() {
    const tail = ({ name, log }) => `== ${name}\n${log.split("\n").slice(-30).join("\n")}`;
    return [this.records, ...this.nodes].map(tail).join("\n");
  }
}
