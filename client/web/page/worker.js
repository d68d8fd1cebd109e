/** Work off the page's thread: it makes the sounds, and keeps time, since a hidden page's own timers all but stop. */
import createProgram from "./flaprace.js";

const TICK_MS = 100;

/**
 * @param {number} id
 * @param {Int16Array} samples left, right, left...
 * @param {number} rate
 */
function deliver(id, samples, rate) {
  const channels = [0, 1].map((side) => new Float32Array(samples.length / 2).map((_, i) => samples[2 * i + side] / 32768));
  postMessage({ id, channels, rate }, { transfer: channels.map((channel) => channel.buffer) });
}

onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data: code }) => {
  const instantiateWasm = (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
    WebAssembly.instantiate(code, imports).then((instance) => done(instance));
  (await createProgram({ instantiateWasm, deliver }))._web_render_sounds();
};

setInterval(() => postMessage(null), TICK_MS);
