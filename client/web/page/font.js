/** Shapes and draws a line of text, for ../font.c. */

const FAMILY = '"Flaprace Quicksand", sans-serif';
const canvas = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

export function load() {
  return document.fonts.load(`700 16px ${FAMILY}`);
}

/**
 * @param {string} text
 * @param {number} pixels
 */
export function measure(text, pixels) {
  context.font = `700 ${pixels}px ${FAMILY}`;
  return Math.round(context.measureText(isolate(text)).width);
}

/**
 * So that it reads in the direction of its own first letter, and not the page's.
 * @param {string} text
 */
function isolate(text) {
  return `\u2068${text}\u2069`;
}

/**
 * @param {string} text
 * @param {number} pixels
 * @param {number} ink 0xRRGGBB
 * @returns {number[]} the drawing's left, top, width and height, from the left end of the baseline
 */
export function draw(text, pixels, ink) {
  const font = (context.font = `700 ${pixels}px ${FAMILY}`);
  const extent = context.measureText(isolate(text));
  const left = Math.ceil(extent.actualBoundingBoxLeft) + 1;
  const ascent = Math.ceil(extent.actualBoundingBoxAscent) + 1;
  canvas.width = Math.max(1, left + Math.ceil(extent.actualBoundingBoxRight) + 1); // this clears it, font and all
  canvas.height = Math.max(1, ascent + Math.ceil(extent.actualBoundingBoxDescent) + 1);
  Object.assign(context, { font, fillStyle: `#${ink.toString(16).padStart(6, "0")}` });
  context.fillText(isolate(text), left, ascent);
  return [-left, -ascent, canvas.width, canvas.height];
}

export function drawing() {
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}
