// Which part of the opened piece or page is in the window.

/** @import { Edges, Pair } from "./types.js" */

/** The blank space round a piece that is shown whole, in pixels. */
const MARGIN = 26;

// These are in pixels to the millimetre.
const SMALLEST_SCALE = 0.002;
const LARGEST_SCALE = 100;
const LARGEST_WHOLE_SCALE = 14;

export const camera = {
  /** The piece's point at the window's top left corner. */
  x: 0,
  y: 0,
  /** Pixels to the millimetre. */
  scale: 1,
  /** The window, in pixels. */
  width: 0,
  height: 0,
  /** Whether it keeps all of the piece in sight when the sizes change. */
  isWhole: true,
};

/** @param {Edges} area */
export function showWhole([left, top, right, bottom]) {
  const fitting = Math.min((camera.width - 2 * MARGIN) / (right - left), (camera.height - 2 * MARGIN) / (bottom - top));
  const scale = Math.max(Math.min(fitting, LARGEST_WHOLE_SCALE), SMALLEST_SCALE);
  const [x, y] = [(left + right - camera.width / scale) / 2, (top + bottom - camera.height / scale) / 2];
  Object.assign(camera, { x, y, scale, isWhole: true });
}

/**
 * Zooms in by `factor`, and keeps the point at `pixel` where it is.
 * @param {number} factor
 * @param {Pair} pixel
 */
export function zoom(factor, pixel = [camera.width / 2, camera.height / 2]) {
  const [x, y] = pointAt(pixel);
  const scale = Math.min(Math.max(camera.scale * factor, SMALLEST_SCALE), LARGEST_SCALE);
  Object.assign(camera, { x: x - pixel[0] / scale, y: y - pixel[1] / scale, scale, isWhole: false });
}

/** Moves the window over the piece. @param {Pair} step */
export function pan([across, down]) {
  Object.assign(camera, { x: camera.x + across, y: camera.y + down, isWhole: false });
}

/** @param {Pair} pixel @returns {Pair} */
export const pointAt = ([x, y]) => [camera.x + x / camera.scale, camera.y + y / camera.scale];

/** How long so many `pixels` are on the piece. @param {number} pixels */
export const millimetres = (pixels) => pixels / camera.scale;

/** @returns {Edges} */
export const inSight = () => [...pointAt([0, 0]), ...pointAt([camera.width, camera.height])];

/** Clears a canvas of the window's size, and has its `pen` draw in millimetres. @param {CanvasRenderingContext2D} pen */
export function startDrawing(pen) {
  const zoom = camera.scale * devicePixelRatio;
  pen.reset();
  pen.setTransform(zoom, 0, 0, zoom, -camera.x * zoom, -camera.y * zoom);
}
