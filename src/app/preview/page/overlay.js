// What the tools draw over the picture, and what they have in common.

import { millimetres } from "./camera.js";
import { find, part, write } from "./dom.js";

/** @import { Pair } from "./types.js" */

/**
 * What the pointer and the keys do to the opened piece. Points are in millimetres on it.
 * @typedef {object} Tool
 * @property {() => void} draw
 * @property {(point: Pair | null) => string} hover Gives the name of the cursor.
 * @property {(point: Pair, event: PointerEvent) => Drag | null} press Without a drag, the view is panned.
 * @property {(event: KeyboardEvent) => boolean} key Tells whether the key meant anything.
 * @property {(point: Pair) => void} [doubleClick]
 */

/**
 * @typedef {object} Drag
 * @property {(point: Pair, event: PointerEvent) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 */

export const ACCENT = "#3b6cff";
export const GUIDE = "#e6197f";

/** A press that moves no further than so many pixels is a click. */
export const CLICK_REACH = 4;

export const overlay = find("overlay", HTMLCanvasElement);
export const pen = /** @type {CanvasRenderingContext2D} */ (overlay.getContext("2d"));

/** @type {Record<string, Pair | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Strokes `path` with a pale edge, so that it shows on any artwork.
 * @param {Path2D} path
 * @param {string} color
 * @param {number} width In pixels.
 * @param {number[]} dashes In pixels.
 */
export function outline(path, color, width, dashes = []) {
  pen.setLineDash(dashes.map(millimetres));
  for (const [ink, extra] of /** @type {const} */ ([["#ffffff90", 1.5], [color, 0]])) {
    Object.assign(pen, { strokeStyle: ink, lineWidth: millimetres(width + extra), lineJoin: "round" });
    pen.stroke(path);
  }
  pen.setLineDash([]);
}

/** Shows a line in the corner of the picture, or none. @param {string} text */
export function readOut(text) {
  part("readout").hidden = !text;
  write(part("readout"), text);
}

/** A length for reading. @param {number} length */
export const roughly = (length) => String(Math.round(length * 10) / 10);

/**
 * @param {Pair} one
 * @param {Pair} other
 */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
