// The cells of the board on show, and finding them by where they lie.

import { inSight } from "./camera.js";
import { follow } from "./details.js";
import { component, paintableBoard } from "./store.js";

/** @import { Cell, Pair } from "./types.js" */

/** Of a board with more cells than this, only those in sight are fetched. */
const MOST_FETCHED_WHOLE = 4000;

const tester = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** @type {WeakMap<Cell, Path2D>} */
const paths = new WeakMap();

/** @type {() => Cell[] | null} */
export const cells = follow("/cells", () => {
  const [board, shown] = [paintableBoard(), component()];
  if (!board || !shown) return null;
  const [left, top, right, bottom] = board.cell_count > MOST_FETCHED_WHOLE ? inSight() : [0, 0, ...shown.size];
  return { subject: shown.name, query: { component: shown.name, left, top, right, bottom } };
});

/** @param {Cell} cell */
export function pathOf(cell) {
  const path = paths.get(cell) ?? new Path2D(cell.outline);
  paths.set(cell, path);
  return path;
}

/** @param {Pair} point */
export function cellAt([x, y]) {
  const holds = (/** @type {Cell} */ cell) => {
    const [left, top, right, bottom] = cell.bounds;
    return x >= left && x <= right && y >= top && y <= bottom && tester.isPointInPath(pathOf(cell), x, y);
  };
  return cells()?.findLast(holds) ?? null;
}

/** @param {Pair | null} address */
export function cellWith(address) {
  return cells()?.find((cell) => cell.address[0] === address?.[0] && cell.address[1] === address[1]) ?? null;
}

/**
 * The nearest cell in a `direction`, whatever the grid. One that lies to the side counts as further off.
 * @param {Cell} from
 * @param {Pair} direction
 */
export function cellTowards(from, [across, down]) {
  let [nearest, least] = [from, Infinity];
  for (const cell of cells() ?? []) {
    const [x, y] = [cell.center[0] - from.center[0], cell.center[1] - from.center[1]];
    const [ahead, aside] = [x * across + y * down, Math.abs(x * down - y * across)];
    const cost = Math.hypot(ahead, aside * 2);
    if (ahead > aside / 4 && cost < least - 1e-6) [nearest, least] = [cell, cost];
  }
  return nearest;
}
