/** Loads the game and runs its frames. The C side is ../main.c. */
import * as device from "./device.js";
import createProgram from "./flaprace.js";
import * as font from "./font.js";
import * as sockets from "./sockets.js";
import * as speaker from "./speaker.js";
import * as storage from "./storage.js";

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));

/** With no frame for this long, the page is out of sight and the worker's ticks run the game. */
const STALLED_MS = 90;

let running = true;

/** @param {unknown} cause */
function stop(cause) {
  running = false;
  storage.release();
  speaker.close();
  device.keepAwake(false);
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
 * Keeps the address bar on the room or the challenge, so that a reload returns to it.
 * @param {boolean} inRoom
 * @param {string} path empty in quick play
 */
function showRoom(inRoom, path) {
  const address = new URL(location.href);
  address.pathname = path || "/";
  address.searchParams.delete("watch");
  address.searchParams.delete("name"); // or whoever is sent this address would take that name
  history.replaceState({ ...history.state, quick: inRoom && !path }, "", address);
  if (!inRoom && !path) {
    navigator.storage?.persist(); // now, since their key has come to matter and Firefox may ask them
  }
  device.keepAwake(inRoom);
}

async function start() {
  const [code, copy] = await Promise.all([
    fetchCode(),
    storage.claim(() => stop("The game is now open in another tab.")),
    font.load(),
  ]);
  const folder = `/player-${copy}`;
  const [, kind, subject = ""] = location.pathname.toLowerCase().split("/").map(decodeURIComponent);
  const program = await createProgram({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      WebAssembly.instantiate(code, imports).then((instance) => done(instance), stop),
    canvas: document.getElementById("canvas"),
    launch: {
      ...Object.fromEntries(new URLSearchParams(location.search)),
      room: kind === "r" ? subject : "",
      challenge: kind === "c" ? subject : "",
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
  const tell = (/** @type {string} */ words) => running && program.ccall("web_tell", null, ["string"], [words]);
  program.save = await storage.mount(program.FS, folder, (cause) => tell(`This browser is not keeping your key or your runs: ${cause}`));
  if (!running || !program._web_start()) {
    return;
  }
  if (copy > 1) {
    tell("The game is open in another tab, so here you are a second player.");
  }

  device.listen(speaker.wake, tell, (name, bytes) => {
    program.FS.writeFile(`/tmp/${name}`, bytes);
    program.ccall("web_drop_file", null, ["string"], [`/tmp/${name}`]);
  });
  let lastFrame = 0;
  const frame = () => {
    lastFrame = performance.now();
    return storage.renew() && (program._web_frame(), true); // a hidden page's own timers are too slow to renew it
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
