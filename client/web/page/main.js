/** Loads the game and runs its frames. The C side is ../main.c. */
import * as device from "./device.js";
import createProgram from "./flaprace.js";
import * as font from "./font.js";
import * as sockets from "./sockets.js";
import * as speaker from "./speaker.js";
import { claimFolder, mount } from "./storage.js";

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));

/** With no frame for this long, the page is out of sight and the worker's ticks run the game. */
const STALLED_MS = 90;

let running = true;

/** @param {unknown} cause */
function stop(cause) {
  running = false;
  problem.textContent = cause instanceof Error ? cause.message : String(cause);
  cover.className = "stopped";
  cover.hidden = false;
}

async function fetchCode() {
  const response = await fetch(new URL("flaprace.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`The game could not be fetched: the server answered ${response.status}.`);
  }
  const copy = response.clone().body?.getReader();
  const code = WebAssembly.compileStreaming(response);
  for (let chunk; (chunk = (await copy?.read())?.value); ) {
    progress.value += chunk.length;
  }
  return code;
}

/**
 * Keeps the address bar on the room, so that a reload returns to it.
 * @param {boolean} inRoom
 * @param {string} code empty in quick play
 */
function showRoom(inRoom, code) {
  history.replaceState({ quick: inRoom && !code }, "", (code ? `/r/${code}` : "/") + location.search);
  device.keepAwake(inRoom);
}

async function start() {
  const [code, folder] = await Promise.all([
    fetchCode(),
    claimFolder(() => stop("The game is now open in another tab.")),
    font.load(),
  ]);
  const program = await createProgram({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      WebAssembly.instantiate(code, imports).then((instance) => done(instance), stop),
    canvas: document.getElementById("canvas"),
    launch: {
      ...Object.fromEntries(new URLSearchParams(location.search)),
      room: decodeURIComponent(location.pathname.split("/")[2] ?? ""),
      quick: history.state?.quick ? "1" : "",
      origin: location.origin,
      server: location.host,
      folder,
    },
    device,
    font,
    sockets,
    speaker,
    showRoom,
    stop,
  });
  const tell = (/** @type {unknown} */ cause) =>
    program.ccall("web_complain", null, ["string"], [`This browser could not save your game: ${cause}`]);
  program.save = await mount(program.FS, folder, tell);
  if (!program._web_start()) {
    return;
  }

  device.listen(speaker.wake, (name, bytes) => {
    program.FS.writeFile(`/tmp/${name}`, bytes);
    program.ccall("web_drop_file", null, ["string"], [`/tmp/${name}`]);
  });
  let lastFrame = 0;
  const frame = () => {
    lastFrame = performance.now();
    return running && (program._web_frame(), true);
  };
  const animate = () => frame() && requestAnimationFrame(animate);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (data ? speaker.keep(data) : performance.now() - lastFrame > STALLED_MS && frame());
  worker.postMessage(code);
  requestAnimationFrame(() => {
    animate(); // the first frame makes the most pictures, so the progress bar stays up for it
    cover.hidden = running;
  });
}

addEventListener("error", (event) => stop(`The game has stopped. ${event.message}`));
start().catch(stop);
