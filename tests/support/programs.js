// Real programs and temporary folders, for the tests that run in Node.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** The first value of `probe` that is truthy. */
export async function until(probe, describe = () => "", seconds = 90) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await setTimeout(30)) {
    const value = await probe();
    if (value) {
      return value;
    }
  }
  throw new Error(`Waited in vain for ${probe}\n${describe()}`);
}

/** What a test starts, ended in reverse order when it is over. */
export class Programs {
  #undo = [];

  constructor(test) {
    test.after(async () => {
      while (this.#undo.length > 0) {
        await this.#undo.pop()();
      }
    });
  }

  defer(undo) {
    this.#undo.push(undo);
  }

  folder() {
    const folder = mkdtempSync(join(tmpdir(), "flaprace-"));
    this.defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    return folder;
  }

  run(command, flags, options = {}) {
    const child = spawn(command, flags, options);
    const closed = once(child, "close");
    const program = {
      child,
      output: "",
      exited: closed.then(([code]) => code),
      says: (pattern) => until(() => program.output.match(pattern), () => program.output),
      stop: (signal = "SIGTERM") => (child.kill(signal), child.kill("SIGCONT"), closed),
    };
    [child.stdout, child.stderr].forEach((stream) => stream.on("data", (text) => (program.output += text)));
    this.defer(program.stop);
    return program;
  }
}
