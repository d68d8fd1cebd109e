// Who plays on the fleet: a few players who tell all that happens to them, and a crowd from flaprace-load.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { until } from "../support/programs.js";

export const now = () => performance.now() / 1000;

/** One fleet_player. */
export class Player {
  events = [];
  recoveredAt = 0; // when they were racing again, after their node was killed

  constructor(programs, name, node, room) {
    this.name = name;
    this.program = programs.run(join(process.env.BIN, "../tests/bin/fleet_player"), [name, node.address, room]);
    createInterface(this.program.child.stdout).on("line", (line) => this.events.push({ at: now(), ...JSON.parse(line) }));
  }

  /** Its events of one kind or of several, from that time on. */
  all(kinds, since = 0) {
    return this.events.filter(({ event, at }) => [kinds].flat().includes(event) && at >= since);
  }

  first(kind, since = 0) {
    return until(() => this.all(kind, since)[0], () => `No "${kind}" for ${this.story()}`);
  }

  /** The name of its node, and the code of its room. */
  get seat() {
    return this.all("joined").at(-1);
  }

  get flying() {
    return this.all(["joined", "go", "flown"]).at(-1)?.event === "go";
  }

  story() {
    const line = ({ at, event, node, code, text, number }) => `  ${at.toFixed(1)} ${event} ${node} ${code} ${text || number}`;
    return [`${this.name}:`, ...this.events.slice(-25).map(line)].join("\n");
  }
}

/** flaprace-load, in private rooms and quick play, on every node. */
export class Crowd {
  #samples;

  constructor(programs, nodes, clients, seed) {
    this.clients = clients;
    this.#samples = join(programs.folder(), "samples");
    this.program = programs.run(join(process.env.BIN, "flaprace-load"), [
      ...["--server", nodes.map(({ address }) => address).join(), "--clients", clients, "--seed", seed],
      ...["--room-size", "4:2,quick", "--mode", "survival", "--skill", "0", "--board-queries", "2", "--probes", "3"],
      ...["--seconds", "3600", "--quiet", "--samples", this.#samples],
    ]);
  }

  /** As of the last whole second. */
  get figures() {
    return JSON.parse((existsSync(this.#samples) && readFileSync(this.#samples, "utf8").split("\n").at(-2)) || "{}");
  }

  /** The first figures from now on that pass the test. */
  until(test) {
    const { elapsed_seconds: begun = 0 } = this.figures;
    return until(
      () => [this.figures].find((figures) => figures.elapsed_seconds > begun && test(figures)),
      () => `${test}\n${JSON.stringify(this.figures)}\n${this.program.output.slice(-2000)}`,
    );
  }
}
