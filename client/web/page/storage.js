/** Keeps the player's folder in IndexedDB. As on the desktop, each tab that is open at once has a folder of its own. */

/** How long the other tabs have to say which folders they hold. */
const ROLL_CALL_MS = 250;

const tabs = new BroadcastChannel("flaprace");
let holding = true;

/** Lets another tab be this player. Nothing more is stored from this one. */
export function release() {
  holding = false;
  tabs.close();
}

/**
 * Web Locks would be simpler, but a page on plain HTTP has none.
 * @param {() => void} onLost called if this tab slept through a roll call, and another took its folder
 * @returns {Promise<number>} which of the open copies of the game this is, from 1
 */
export async function claim(onLost) {
  const taken = new Set();
  tabs.onmessage = ({ data }) => taken.add(data.holds ?? data.takes);
  tabs.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));

  let copy = history.state?.copy ?? 1; // so that a reload is the same player
  for (let next = 1; taken.has(copy); next++) {
    copy = next;
  }
  history.replaceState({ ...history.state, copy }, "");
  tabs.postMessage({ takes: copy });
  tabs.onmessage = ({ data }) => (data.rollCall ? tabs.postMessage({ holds: copy }) : data.takes === copy && onLost());
  return copy;
}

/**
 * If the folder cannot be loaded the game runs from memory, and leaves what is stored alone.
 * @param {import("./flaprace.js").FileSystem} files
 * @param {string} folder
 * @param {(error: unknown) => void} onError told at each save that fails
 * @returns {Promise<() => void>} a function that stores whatever has changed
 */
export async function mount(files, folder, onError) {
  const sync = (/** @type {boolean} */ load) =>
    new Promise((resolve, reject) => files.syncfs(load, (error) => (error ? reject(error) : resolve(undefined))));
  files.mkdir(folder);
  files.mount(files.filesystems.IDBFS, {}, folder);
  const loaded = sync(true);
  let writing = loaded.catch(() => {});
  await writing;

  let queued = false;
  const write = () => ((queued = false), loaded.then(() => holding && sync(false)));
  return () => {
    if (!queued) {
      queued = true;
      writing = writing.then(write).catch(onError);
    }
  };
}
