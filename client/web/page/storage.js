/** Keeps the player's folder in IndexedDB. As on the desktop, each tab that is open at once has a folder of its own. */

/**
 * Web Locks would be simpler, but a page on plain HTTP has none. So a tab holds its folder by a lease in localStorage:
 * the time at which it last renewed it. A tab that is silent for the whole lease has crashed or is asleep.
 */
const LEASE_MS = 10000;
const RENEWAL_MS = 250;

/** As Emscripten numbers it. */
const ENOENT = 44;

/** @type {{key: string, time: number, onLost: () => void} | undefined} */
let lease;
let holding = true;

/** @param {string} key */
const readLease = (key) => Number(localStorage.getItem(key));

/** @param {number} time */
function writeLease(time) {
  if (lease && holding && readLease(lease.key) === lease.time) {
    localStorage.setItem(lease.key, String(time));
    lease.time = time;
  }
}

/** @returns {boolean} whether the folder is still this tab's */
export function renew() {
  if (lease && holding && readLease(lease.key) !== lease.time) {
    lease.onLost();
  } else if (lease && Math.abs(Date.now() - lease.time) >= RENEWAL_MS) {
    writeLease(Date.now());
  }
  return holding;
}

const expire = () => writeLease(Date.now() - LEASE_MS);

/** Lets another tab be this player. Nothing more is stored from this one. */
export function release() {
  expire();
  holding = false;
}

/**
 * Waits until the lease is either renewed or over.
 * @param {string} key
 */
async function isHeld(key) {
  const first = readLease(key);
  for (let time = first; Math.abs(Date.now() - time) < LEASE_MS; time = readLease(key)) {
    if (time !== first) {
      return true;
    }
    await new Promise((resolve) => setTimeout(resolve, RENEWAL_MS / 4));
  }
  return false;
}

/**
 * @param {() => void} onLost called if this tab slept through its lease, and another took its folder; it must release()
 * @returns {Promise<number>} which of the open copies of the game this is, from 1
 */
export async function claim(onLost) {
  let copy = history.state?.copy ?? 1; // so that a reload is the same player
  try {
    for (let next = 1; await isHeld(`lease-${copy}`); next++) {
      copy = next;
    }
    const [key, time] = [`lease-${copy}`, Date.now()];
    localStorage.setItem(key, String(time));
    lease = { key, time, onLost };
  } catch {
    // A browser that blocks this storage blocks IndexedDB too, so there is no folder to share.
  }
  history.replaceState({ ...history.state, copy }, "");
  setInterval(renew, RENEWAL_MS);
  addEventListener("pagehide", expire);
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
  // Emscripten lists the files first and reads them later, so it fails on one that the game has removed in between.
  /** @returns {Promise<unknown>} */
  const store = () => sync(false).catch((error) => (error?.errno === ENOENT ? store() : Promise.reject(error)));
  const write = () => ((queued = false), loaded.then(() => renew() && store()));
  return () => {
    if (!queued) {
      queued = true;
      writing = writing.then(write).catch(onError);
    }
  };
}
