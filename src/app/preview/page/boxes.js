// The geometry of an element's box, which may be turned on its piece.

/** @import { Edges, Handle, Pair } from "./types.js" */

/** @param {Handle} handle */
export const toPiece = (handle) => new DOMMatrix(handle.to_piece);

/**
 * @param {DOMMatrix} matrix
 * @param {Pair} point
 * @returns {Pair}
 */
export function transformed(matrix, [x, y]) {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

/**
 * A `step` on the piece, along the sides of the box.
 * @param {Handle} handle
 * @param {Pair} step
 * @returns {Pair}
 */
export function alongSides(handle, [x, y]) {
  const own = toPiece(handle).inverse().transformPoint({ x, y, w: 0 });
  return [own.x, own.y];
}

/** @param {Handle} handle */
export const isUpright = ({ to_piece: [across, , , down] }) => across > 0.999999 && down > 0.999999;

/**
 * @param {Edges} area
 * @param {Edges} by
 * @returns {Edges}
 */
export const moved = (area, by) => [area[0] + by[0], area[1] + by[1], area[2] + by[2], area[3] + by[3]];

/**
 * The point of the piece that lies these shares of the way across and down the box.
 * @param {Handle} handle
 * @param {Pair} shares
 * @param {Edges} area
 */
export function pointOf(handle, [across, down], [left, top, right, bottom] = handle.area) {
  return transformed(toPiece(handle), [left + (right - left) * across, top + (bottom - top) * down]);
}

/** @type {Pair[]} */
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

/**
 * @param {Handle} handle
 * @param {Edges} area
 */
export function pathOf(handle, area = handle.area) {
  return new Path2D(`M${CORNERS.map((corner) => pointOf(handle, corner, area)).join("L")}Z`);
}

/** The upright box round it on the piece. @param {Handle} handle @returns {Edges} */
export function boundsOf(handle) {
  const corners = CORNERS.map((corner) => pointOf(handle, corner));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/**
 * Whether a point of the piece is in the box, or within `reach` of it.
 * @param {Handle} handle
 * @param {Pair} point
 * @param {number} reach
 */
export function holds(handle, point, reach) {
  const [x, y] = transformed(toPiece(handle).inverse(), point);
  const [left, top, right, bottom] = handle.area;
  return x >= left - reach && x <= right + reach && y >= top - reach && y <= bottom + reach;
}

/** @param {Edges} area @returns {Pair} */
export const sizeOf = ([left, top, right, bottom]) => [right - left, bottom - top];
