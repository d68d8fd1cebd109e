/** What the game uses of the phone or computer: its keyboard, clipboard, share sheet, files and screen. */

const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));
const clipboard = /** @type {HTMLTextAreaElement} */ (document.getElementById("clipboard"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
const safeArea = /** @type {HTMLElement} */ (document.getElementById("safe-area"));

/** The game's own files are far smaller. */
const MAX_FILE_BYTES = 1 << 20;
/** The keys that work the game's menus even from inside the field. */
const MENU_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];

let fingerIsDown = false;
/** @type {(() => void) | undefined} */
let onRelease;
let fieldText = "";
let wantsAwake = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;

/**
 * @param {() => void} onGesture
 * @param {(name: string, bytes: Uint8Array) => void} onFile
 */
export function listen(onGesture, onFile) {
  const offer = async (/** @type {File | undefined} */ file) =>
    file && onFile(file.name, new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer()));
  picker.onchange = () => offer(picker.files?.[0]);
  document.oncontextmenu = (event) => event.target === field || event.preventDefault();
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => (event.preventDefault(), offer(event.dataTransfer?.files[0]));

  document.addEventListener("touchstart", () => (fingerIsDown = true));
  for (const name of ["touchend", "touchcancel", "mousedown", "keydown"]) {
    document.addEventListener(name, () => {
      fingerIsDown = false;
      onGesture();
      onRelease?.();
      onRelease = undefined;
    });
  }
  // SDL listens on the window, and would swallow the browser's shortcuts and all that is typed.
  for (const name of /** @type {const} */ (["keydown", "keypress"])) {
    document.addEventListener(name, (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey || /^F(5|11|12)$/.test(event.key);
      if (isShortcut || (event.target === field && (event.isComposing || !MENU_KEYS.includes(event.key)))) {
        event.stopPropagation();
      }
    });
  }
  document.addEventListener("visibilitychange", () => keepAwake(wantsAwake));
}

/**
 * The game acts when a finger comes down, but a browser allows these things only once it lifts.
 * @param {() => void} action
 */
function afterGesture(action) {
  if (fingerIsDown) {
    onRelease = action;
  } else {
    action();
  }
}

/**
 * The old way, since a page on plain HTTP has no navigator.clipboard.
 * @param {string} text
 */
export function copy(text) {
  let copied = true;
  afterGesture(() => {
    clipboard.value = text;
    clipboard.select();
    copied = document.execCommand("copy");
    clipboard.value = "";
    clipboard.blur();
  });
  return copied;
}

export const canShare = "share" in navigator;

/** @param {string} url */
export function share(url) {
  afterGesture(() => navigator.share({ text: "Race me in Flaprace!", url }).catch(() => {})); // they may close it
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  afterGesture(() => Object.assign(document.createElement("a"), { href, download: name }).click());
}

export function chooseFile() {
  picker.value = "";
  afterGesture(() => picker.click());
}

/**
 * Lays a real field over the game's, for the sake of the phone's keyboard, input methods and pasting.
 * @param {string} text as the game has it
 * @param {number[]} box left, top, width and height, in points
 * @returns {string} as the player has made it
 */
export function showField(text, box) {
  const [left, top, width, height] = box.map((length) => `${length}px`);
  Object.assign(field.style, { left, top, width, height });
  if (field.hidden || text !== fieldText) {
    field.hidden = false;
    field.value = text;
    afterGesture(() => field.focus());
  }
  fieldText = field.value;
  return fieldText;
}

export function hideField() {
  field.hidden = true;
}

const hasWebGL = document.createElement("canvas").getContext("webgl") !== null;

/**
 * Many phones have three pixels to a point. The eye gains little over two, and the art takes twice as long to make.
 * SDL's software renderer draws only one.
 */
export function pixelRatio() {
  return hasWebGL ? Math.min(devicePixelRatio, 2) : 1;
}

/** @returns {number[]} what a notch or a rounded corner takes at the left, top, right and bottom, in points */
export function insets() {
  const { left, top, right, bottom } = safeArea.getBoundingClientRect();
  return [left, top, innerWidth - right, innerHeight - bottom];
}

/**
 * The browser lets go of the lock whenever the page is hidden, and a page on plain HTTP cannot take one.
 * @param {boolean} awake
 */
export function keepAwake(awake) {
  wantsAwake = awake;
  wakeLock?.then((lock) => lock?.release());
  wakeLock = awake && !document.hidden ? navigator.wakeLock?.request().catch(() => {}) : undefined;
}
