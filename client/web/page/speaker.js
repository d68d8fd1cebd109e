/** Plays the recordings that worker.js makes. */

/** @type {AudioBuffer[]} */
const recordings = [];
const context = new AudioContext();
/** @type {GainNode | undefined} */
let music;

/** A browser allows sound only after a tap or a key, and a phone call takes it away again. So call this at each. */
export function wake() {
  context.resume();
}

export function isOn() {
  return context.state === "running";
}

/** @param {{id: number, channels: Float32Array<ArrayBuffer>[], rate: number}} recording */
export function keep({ id, channels, rate }) {
  recordings[id] = new AudioBuffer({ length: channels[0].length, numberOfChannels: channels.length, sampleRate: rate });
  channels.forEach((samples, channel) => recordings[id].copyToChannel(samples, channel));
}

/**
 * @param {number} id
 * @param {number} volume
 */
export function play(id, volume, repeat = false) {
  if (!isOn() || !recordings[id]) {
    return undefined;
  }
  const source = new AudioBufferSourceNode(context, { buffer: recordings[id], loop: repeat });
  const gain = new GainNode(context, { gain: volume });
  source.connect(gain).connect(context.destination);
  source.start();
  return gain;
}

/**
 * @param {number} id
 * @param {number} volume
 */
export function loop(id, volume) {
  music ??= play(id, volume, true);
  if (music) {
    music.gain.value = volume;
  }
  return music !== undefined;
}
