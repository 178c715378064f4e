// Picking, dragging, resizing and nudging the elements of a card, and showing its cut, bleed and safe lines.

import { alongSides, boundsOf, holds, isUpright, moved, pathOf, pointOf, sizeOf } from "./boxes.js";
import { inSight, millimetres } from "./camera.js";
import { face, selectedElement } from "./details.js";
import { part } from "./dom.js";
import { arrange, reshape } from "./element_edits.js";
import { ACCENT, ARROWS, CLICK_REACH, GUIDE, distance, outline, pen, readOut, roughly } from "./overlay.js";
import { copyPicture, pictureRenewed } from "./picture.js";
import { isInside, snapLines, snapped, withMiddle } from "./snapping.js";
import { changed, look, view } from "./store.js";

/** @import { Drag, Tool } from "./overlay.js" */
/** @import { Arrangement, Edges, FaceElement, Handle, Pair } from "./types.js" */
/** @typedef {{by: Edges, guides: (number | null)[]}} Reshaping How far each edge moves, and the lines snapped to. */

/** The knobs round a box, as shares of its width and height. @type {Pair[]} */
const KNOBS = [[0, 0], [1, 0], [1, 1], [0, 1], [0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]];

// These are in pixels.
const KNOB_SIDE = 7;
const KNOB_REACH = 7;

// These are in millimetres.
const NUDGE = 0.5;
const LONG_NUDGE = 5;
const SMALLEST_SIDE = 0.5;

const SMALL_SHARE = 0.2;

/** @type {Record<string, Arrangement | undefined>} */
const ARRANGEMENTS_BY_KEY = { Delete: "delete", Backspace: "delete", "[": "earlier", "]": "later" };

/** @type {FaceElement | null} */
let hovered = null;
/** The box that is being dragged, until the picture shows it in its new place. @type {(Reshaping & {handle: Handle}) | null} */
let ghost = null;

/** @param {Handle} handle */
const canMove = ({ grip }) => grip === "box" || grip === "points";

/** How much of the piece an element's box covers. @param {FaceElement} element */
function shareOf({ handle }) {
  const [[width, height], [across, down]] = [sizeOf(handle?.area ?? [0, 0, 0, 0]), face()?.size ?? [1, 1]];
  return (width * height) / (across * down);
}

/** Whether it is a part that is picked and dragged as one, as a badge is. @param {FaceElement} element */
const isSmallPart = (element) => element.kind === "part" && element.handle?.grip === "box" && shareOf(element) < SMALL_SHARE;

/**
 * The smallest element at `point`, so that neither a background nor a frame hides the others.
 * @param {Pair} point
 * @param {boolean} entersParts
 */
function elementAt(point, entersParts) {
  const all = face()?.elements ?? [];
  const closed = entersParts ? [] : all.filter(isSmallPart);
  const hits = all.filter((element) => element.handle && holds(element.handle, point, millimetres(2)));
  const open = hits.filter((element) => !closed.some((outer) => isInside(element, outer))).reverse();
  return open.sort((a, b) => Math.round((shareOf(a) - shareOf(b)) * 1e4)).at(0) ?? null;
}

/** The knobs that a box has room for. A line has no width to change. @param {Handle} handle */
function knobsOf(handle) {
  const sides = sizeOf(handle.area);
  const suits = (/** @type {number} */ share, /** @type {number} */ axis) =>
    sides[axis] === 0 ? share === 0.5 : share !== 0.5 || sides[axis] > millimetres(4 * KNOB_SIDE);
  return handle.grip === "none" ? [] : KNOBS.filter((knob) => knob.every(suits));
}

/** @param {Pair} point */
function knobAt(point) {
  const handle = selectedElement()?.handle;
  return handle && knobsOf(handle).find((knob) => distance(pointOf(handle, knob), point) < millimetres(KNOB_REACH));
}

/**
 * @param {Handle} handle
 * @param {Pair} step On the piece.
 * @param {number[][]} lines
 * @returns {Reshaping}
 */
function moving(handle, step, lines) {
  const bounds = boundsOf(handle);
  const [across, down] = [0, 1].map((axis) => snapped(withMiddle(bounds[axis], bounds[axis + 2]), step[axis], lines[axis]));
  const own = alongSides(handle, [across.step, down.step]);
  return { by: [...own, ...own], guides: [across.guide, down.guide] };
}

/**
 * @param {Handle} handle
 * @param {Pair} knob
 * @param {Pair} step On the piece.
 * @param {number[][]} lines
 * @param {boolean} keepsProportions
 * @returns {Reshaping}
 */
function resizing(handle, knob, step, lines, keepsProportions) {
  const [own, sides, start] = [alongSides(handle, step), sizeOf(handle.area), pointOf(handle, knob)];
  const snaps = [0, 1].map((axis) => snapped([start[axis]], own[axis], isUpright(handle) ? lines[axis] : []));
  const outward = knob.map((share) => share * 2 - 1);
  const growth = [0, 1].map((axis) => outward[axis] && Math.max(snaps[axis].step * outward[axis], SMALLEST_SIDE - sides[axis]));
  const guides = snaps.map(({ guide }, axis) => (outward[axis] ? guide : null));

  if (keepsProportions && !outward.includes(0)) {
    const led = growth[0] / sides[0] > growth[1] / sides[1] ? 1 : 0;
    growth[led] = (growth[1 - led] / sides[1 - led]) * sides[led];
    guides[led] = null;
  }
  const [near, far] = [-1, 1].map((side) => growth.map((more, axis) => (outward[axis] === side ? more * side : 0)));
  return { by: [near[0], near[1], far[0], far[1]], guides };
}

/**
 * @param {FaceElement} element
 * @param {Pair} start
 * @param {Pair | undefined} knob Without one, the whole box moves.
 * @param {() => void} onClick
 * @returns {Drag}
 */
function dragging(element, start, knob, onClick) {
  const [shown, handle] = [face(), element.handle && { ...element.handle }];
  const allLines = shown ? snapLines(shown, element, view.lines.includes("safe")) : [[], []];
  /** @type {typeof ghost} */
  let own = null;
  let hasMoved = false;

  return {
    move(point, event) {
      hasMoved ||= distance(point, start) > millimetres(CLICK_REACH);
      if (!hasMoved || !handle) return;
      if (!knob && !canMove(handle)) {
        readOut(handle.grip === "size" ? "Its row or column places it. Drag that, or reorder it in the list." : "This cannot be dragged.");
        return;
      }

      /** @type {Pair} */
      const step = [point[0] - start[0], point[1] - start[1]];
      const lines = event.altKey ? [[], []] : allLines;
      if (event.shiftKey && !knob) step[Math.abs(step[0]) < Math.abs(step[1]) ? 0 : 1] = 0;
      const change = knob ? resizing(handle, knob, step, lines, handle.keeps_proportions !== event.shiftKey) : moving(handle, step, lines);
      ghost = own = { handle, ...change };
      readOutBox(handle, moved(handle.area, change.by));
    },
    async end() {
      if (!hasMoved) onClick();
      if (!own) return;
      own.guides = [];
      await reshape(element, own.by);
      await pictureRenewed();
      if (ghost === own) ghost = null;
      changed();
    },
    cancel() {
      ghost = null;
    },
  };
}

/**
 * @param {Handle} handle
 * @param {Edges} area
 */
function readOutBox(handle, area = handle.area) {
  const [[x, y], size] = [pointOf(handle, [0, 0], area).map(roughly), sizeOf(area).map(roughly)];
  readOut(`${x}, ${y} · ${size.join(" × ")} mm`);
}

function drawLines() {
  const shown = face();
  if (!shown) return;
  if (view.lines.includes("bleed")) outline(new Path2D(shown.bleed_line), "#7a8394", 1);
  if (view.lines.includes("cut")) outline(new Path2D(shown.cut_line), GUIDE, 1);
  if (view.lines.includes("safe")) outline(new Path2D(shown.safe_line), "#009e60", 1, [6, 4]);
}

/** Shows the pixels that were in the box where it is being moved to. @param {Reshaping & {handle: Handle}} dragged */
function drawGhost({ handle, by, guides }) {
  const area = moved(handle.area, by);
  if (by[0] === by[2] && by[1] === by[3]) {
    const [from, to] = [pointOf(handle, [0, 0]), pointOf(handle, [0, 0], area)];
    pen.save();
    pen.fillStyle = "#ffffffa0";
    pen.fill(pathOf(handle));
    pen.translate(to[0] - from[0], to[1] - from[1]);
    pen.clip(pathOf(handle));
    pen.globalAlpha = 0.85;
    copyPicture(pen);
    pen.restore();
  }

  const [[x, y], [left, top, right, bottom]] = [guides, inSight()];
  if (typeof x === "number") outline(new Path2D(`M${x} ${top}V${bottom}`), GUIDE, 1);
  if (typeof y === "number") outline(new Path2D(`M${left} ${y}H${right}`), GUIDE, 1);
  drawSelection({ ...handle, area });
}

/** @param {Handle} handle */
function drawSelection(handle) {
  outline(pathOf(handle), ACCENT, 1.5);
  const side = millimetres(KNOB_SIDE);
  Object.assign(pen, { fillStyle: "white", strokeStyle: ACCENT, lineWidth: millimetres(1.5) });
  for (const [x, y] of knobsOf(handle).map((knob) => pointOf(handle, knob))) {
    pen.fillRect(x - side / 2, y - side / 2, side, side);
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}

/**
 * An arrow moves the element, and with Ctrl its right or bottom edge alone.
 * @param {FaceElement} element
 * @param {Pair} arrow
 * @param {KeyboardEvent} event
 */
function nudge(element, arrow, event) {
  const handle = element.handle;
  const isResizing = event.ctrlKey || event.metaKey;
  if (!handle || (isResizing ? handle.grip === "none" : !canMove(handle))) return;

  const length = event.shiftKey ? LONG_NUDGE : NUDGE;
  const [x, y] = alongSides(handle, [arrow[0] * length, arrow[1] * length]);
  const [width, height] = sizeOf(handle.area);
  if (isResizing && ((x < 0 && width + x < SMALLEST_SIDE) || (y < 0 && height + y < SMALLEST_SIDE))) return;
  reshape(element, isResizing ? [0, 0, x, y] : [x, y, x, y]);
  readOutBox(handle);
}

/** @type {Tool} */
export const elementTool = {
  draw() {
    drawLines();
    const selected = selectedElement()?.handle;
    if (ghost) return drawGhost(ghost);
    if (hovered?.handle && hovered.handle !== selected && face()?.elements.includes(hovered)) outline(pathOf(hovered.handle), ACCENT, 1, [3, 3]);
    if (selected) drawSelection(selected);
  },

  hover(point) {
    hovered = point && elementAt(point, false);
    if (!ghost) readOut("");
    const knob = point && knobAt(point);
    if (!knob) return hovered?.handle ? (canMove(hovered.handle) ? "move" : "default") : "grab";
    return `${["n", "", "s"][knob[1] * 2]}${["w", "", "e"][knob[0] * 2]}-resize`;
  },

  press(point) {
    const [selected, knob] = [selectedElement(), knobAt(point)];
    if (selected && knob) return dragging(selected, point, knob, () => {});

    // What is selected is dragged by anything inside it, and an element of a part stays selected.
    const picked = elementAt(point, false);
    const isOnSelected = selected?.handle && picked && (isInside(picked, selected) || (isSmallPart(picked) && isInside(selected, picked) && holds(selected.handle, point, 0)));
    const held = selected && isOnSelected ? selected : picked;
    look(held ? { selected: held.id, tab: "design" } : { selected: null });
    return held && dragging(held, point, undefined, () => picked && isInside(picked, held) && look({ selected: picked.id }));
  },

  doubleClick(point) {
    look({ selected: elementAt(point, true)?.id ?? null });
    queueMicrotask(() => part("element-controls").querySelector("textarea")?.focus());
  },

  key(event) {
    const [element, arrow] = [selectedElement(), ARROWS[event.key]];
    const isCopy = event.key === "d" && (event.ctrlKey || event.metaKey);
    const arrangement = isCopy ? "copy" : ARRANGEMENTS_BY_KEY[event.key];
    if (event.key === "Enter") selectNext(event.shiftKey ? -1 : 1);
    else if (element && arrow) nudge(element, arrow, event);
    else if (element && arrangement) arrange(arrangement);
    else return false;
    return true;
  },
};

/** @param {number} direction */
function selectNext(direction) {
  const elements = face()?.elements ?? [];
  const position = elements.findIndex((element) => element === selectedElement());
  const next = elements.at((Math.max(position, direction < 0 ? 0 : -1) + direction) % elements.length);
  look({ selected: next?.id ?? null, tab: "design" });
  readOut(next ? `${next.kind} ${next.label}` : "");
}
