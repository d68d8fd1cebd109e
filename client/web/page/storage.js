/** Keeps the player's folder in IndexedDB. As on the desktop, each tab that is open at once has a folder of its own. */

/** How long the other tabs have to say which folders they hold. */
const ROLL_CALL_MS = 250;

/**
 * Web Locks would be simpler, but a page on plain HTTP has none.
 * @param {() => void} onLost called if this tab slept through a roll call, and another took its folder
 * @returns {Promise<string>} the folder
 */
export async function claimFolder(onLost) {
  const tabs = new BroadcastChannel("flaprace");
  const taken = new Set();
  tabs.onmessage = ({ data }) => taken.add(data.holds ?? data.takes);
  tabs.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));

  let copy = Number(sessionStorage.getItem("copy") ?? 1); // so that a reload is the same player
  for (let next = 1; taken.has(copy); next++) {
    copy = next;
  }
  sessionStorage.setItem("copy", String(copy));
  tabs.postMessage({ takes: copy });
  tabs.onmessage = ({ data }) => {
    if (data.rollCall) {
      tabs.postMessage({ holds: copy });
    } else if (data.takes === copy) {
      tabs.close();
      onLost();
    }
  };
  return `/player-${copy}`;
}

/**
 * @param {import("./flaprace.js").FileSystem} files
 * @param {string} folder
 * @param {(error: unknown) => void} onError
 * @returns {Promise<() => void>} a function that stores whatever has changed
 */
export async function mount(files, folder, onError) {
  const sync = (/** @type {boolean} */ load) =>
    new Promise((resolve, reject) => files.syncfs(load, (error) => (error ? reject(error) : resolve(undefined))));
  files.mkdir(folder);
  files.mount(files.filesystems.IDBFS, {}, folder);
  await sync(true);

  let writing = Promise.resolve();
  let queued = false;
  return () => {
    if (!queued) {
      queued = true;
      writing = writing.then(() => ((queued = false), sync(false))).catch(onError);
    }
  };
}
