// Drawing a dragged edge or centre to those of the piece and of the other elements.

import { boundsOf } from "./boxes.js";
import { millimetres } from "./camera.js";

/** @import { Face, FaceElement } from "./types.js" */
/** @typedef {{step: number, guide: number | null}} Snapped A step in one direction, and the line that it ends on. */

/** How many pixels away a line begins to pull. */
const PULL = 6;

/** Without a line nearby, an edge lands on a multiple of this many millimetres. */
const GRAIN = 0.1;

/**
 * The lines to snap to, first across and then down.
 * @param {Face} face
 * @param {FaceElement} dragged
 * @param {boolean} hasSafeLine
 */
export function snapLines(face, dragged, hasSafeLine) {
  const others = face.elements.filter((other) => other !== dragged && !isInside(other, dragged));
  const boxes = others.flatMap(({ handle }) => (handle ? [boundsOf(handle)] : []));

  return [0, 1].map((axis) => {
    const side = face.size[axis];
    const safe = hasSafeLine ? [face.safe_margin, side - face.safe_margin] : [];
    return [0, side / 2, side, ...safe, ...boxes.flatMap((box) => withMiddle(box[axis], box[axis + 2]))];
  });
}

/**
 * @param {FaceElement} inner
 * @param {FaceElement} outer
 */
export const isInside = (inner, outer) => [".", " > "].some((joint) => inner.id.startsWith(outer.id + joint));

/**
 * @param {number} start
 * @param {number} end
 */
export const withMiddle = (start, end) => [start, (start + end) / 2, end];

/**
 * The step nearest to `step` that puts one of the `moving` positions on one of the `lines`. Staying put pulls too,
 * so that a drag sideways does not change a height.
 * @param {number[]} moving
 * @param {number} step
 * @param {number[]} lines
 * @returns {Snapped}
 */
export function snapped(moving, step, lines) {
  /** @type {Snapped[]} */
  const candidates = lines.flatMap((guide) => moving.map((position) => ({ step: guide - position, guide })));
  const miss = (/** @type {Snapped} */ candidate) => Math.abs(candidate.step - step);
  if (lines.length > 0 && Math.abs(step) < millimetres(PULL / 2)) {
    return candidates.find((candidate) => Math.abs(candidate.step) < 1e-6) ?? { step: 0, guide: null };
  }

  const nearest = candidates.filter((candidate) => miss(candidate) < millimetres(PULL)).sort((a, b) => miss(a) - miss(b));
  const onGrain = step === 0 ? 0 : Math.round((moving[0] + step) / GRAIN) * GRAIN - moving[0];
  return nearest[0] ?? { step: onGrain, guide: null };
}
