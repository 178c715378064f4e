// Painting a board's cells, dragging its places, and showing its seams.

import { camera, inSight, millimetres, pan } from "./camera.js";
import { cellAt, cellTowards, cellWith, cells, pathOf } from "./cells.js";
import { edit } from "./commands.js";
import { hex } from "./controls.js";
import { ACCENT, ARROWS, CLICK_REACH, GUIDE, distance, outline, pen, readOut, roughly } from "./overlay.js";
import { chosenSwatch } from "./palette.js";
import { pictureRenewed } from "./picture.js";
import { snapped } from "./snapping.js";
import { changed, component, isBack, paintableBoard, view } from "./store.js";

/** @import { Drag, Tool } from "./overlay.js" */
/** @import { Board, Cell, Edit, Pair } from "./types.js" */

/** The pointer's way is searched for cells at steps of so many pixels. */
const SAMPLE_STEP = 2;

/** How many millimetres Shift and an arrow move a place by. */
const NUDGE = 1;

/** What is drawn here until the server's picture shows it. @type {Set<() => void>} */
const sketches = new Set();

/** The cell under the pointer, or that the arrow keys have reached. @type {Pair | null} */
let cursor = null;

const movesPlaces = () => view.tool === "move" && !!paintableBoard()?.has_places;

/**
 * Makes an edit, and shows its `sketch` meanwhile.
 * @param {Edit} wanted
 * @param {() => void} sketch
 */
async function sketched(wanted, sketch) {
  sketches.add(sketch);
  await edit(() => wanted);
  await pictureRenewed();
  sketches.delete(sketch);
  changed();
}

/** A stroke of the present tool, to which cells can be added until it ends. */
function startStroke() {
  const [board, tool, swatch] = [component()?.name ?? "", view.tool, chosenSwatch()];
  /** @type {Map<string, Cell>} */
  const touched = new Map();
  const sketch = () => {
    pen.fillStyle = tool === "eraser" ? "#ffffffd0" : swatch.rgba ? hex(swatch.rgba) : `${ACCENT}80`;
    for (const cell of touched.values()) pen.fill(pathOf(cell));
  };
  sketches.add(sketch);

  return {
    /** @param {Cell | null} cell */
    touch(cell) {
      // The eraser passes over the holes in a map, which it would fill with plain cells.
      if (cell && !(tool === "eraser" && cell.terrain === ".")) touched.set(String(cell.address), cell);
    },
    end() {
      if (touched.size === 0) return void sketches.delete(sketch);
      const painted = [...touched.values()].map((cell) => cell.address);
      const paint = tool === "eraser" ? /** @type {const} */ ({ with: "eraser" }) : swatch.paint;
      sketched({ do: "paint", board, cells: painted, paint, is_bucket: tool === "bucket" }, sketch);
    },
    cancel: () => void sketches.delete(sketch),
  };
}

/** @param {Pair} start @returns {Drag} */
function painting(start) {
  const stroke = startStroke();
  let last = start;
  stroke.touch(cellAt(start));

  return {
    ...stroke,
    move(point) {
      const count = view.tool === "bucket" ? 0 : Math.ceil(distance(last, point) / millimetres(SAMPLE_STEP));
      for (let step = 1; step <= count; step += 1) {
        const share = step / count;
        stroke.touch(cellAt([last[0] + (point[0] - last[0]) * share, last[1] + (point[1] - last[1]) * share]));
      }
      last = point;
      pointTo(cellAt(point));
    },
  };
}

/**
 * @param {Cell} place
 * @param {Pair} by
 */
function drawMovedPlace(place, by) {
  const to = [place.center[0] + by[0], place.center[1] + by[1]];
  outline(new Path2D(place.links.map((other) => `M${other}L${to}`).join("")), ACCENT, 2);

  const path = new Path2D();
  path.addPath(pathOf(place), { e: by[0], f: by[1] });
  pen.fillStyle = "white";
  pen.fill(path);
  outline(path, ACCENT, 2.5);
}

/**
 * @param {Cell} place
 * @param {Pair} by
 * @param {() => void} sketch
 */
function movePlace(place, by, sketch = () => drawMovedPlace(place, by)) {
  sketched({ do: "move-place", board: component()?.name ?? "", cell: place.address, by }, sketch);
}

/**
 * A place snaps into line with those that it is linked to.
 * @param {Cell} place
 * @param {Pair} start
 * @returns {Drag}
 */
function draggingPlace(place, start) {
  /** @type {Pair} */
  const by = [0, 0];
  const sketch = () => drawMovedPlace(place, by);

  return {
    move(point, event) {
      if (distance(point, start) > millimetres(CLICK_REACH)) sketches.add(sketch);
      for (const axis of [0, 1]) {
        const lines = event.altKey ? [] : [place.center, ...place.links].map((other) => other[axis]);
        by[axis] = snapped([place.center[axis]], point[axis] - start[axis], lines).step;
      }
      readOut(`${place.label} · ${place.center.map((position, axis) => roughly(position + by[axis])).join(", ")} mm`);
    },
    end: () => void (sketches.has(sketch) && movePlace(place, by, sketch)),
    cancel: () => void sketches.delete(sketch),
  };
}

/** @param {Cell | null} cell */
function pointTo(cell) {
  cursor = cell?.address ?? null;
  const terrain = cell?.terrain === "." ? "no cell" : cell?.terrain;
  const isTooFine = cells()?.length === 0 && view.tool !== "move";
  readOut(isTooFine ? "Zoom in to paint." : [cell?.label, terrain].filter(Boolean).join(" · "));
}

/** @param {Cell} cell */
function bringIntoSight({ center: [x, y] }) {
  const [left, top, right, bottom] = inSight();
  if (x < left || x > right || y < top || y > bottom) pan([x - (left + right) / 2, y - (top + bottom) / 2]);
}

/** @param {Cell} cell */
function paintOne(cell) {
  const stroke = startStroke();
  stroke.touch(cell);
  stroke.end();
}

/** @param {Board["seams"][number]} seam */
function drawSeam({ name, outline: data, corner }) {
  outline(new Path2D(data), GUIDE, 1, [6, 4]);
  pen.save();
  pen.translate(...corner);
  pen.scale(millimetres(1), millimetres(1));
  Object.assign(pen, { font: "600 10px system-ui, sans-serif", fillStyle: GUIDE });
  pen.fillRect(0, 0, pen.measureText(name).width + 8, 15);
  pen.fillStyle = "white";
  pen.fillText(name, 4, 11);
  pen.restore();
}

/** @type {Tool} */
export const boardTool = {
  draw() {
    for (const sketch of sketches) sketch();
    const seams = component()?.board?.seams ?? [];
    // Seams of very many sheets would hide the board.
    const hasRoom = camera.scale > 0.25;
    if (view.showsSeams && seams.length > 1 && hasRoom && !isBack()) seams.forEach(drawSeam);

    const pointed = cellWith(cursor);
    if (pointed) outline(pathOf(pointed), ACCENT, 2);
  },

  hover(point) {
    pointTo(point && cellAt(point));
    if (movesPlaces() && cursor) return "move";
    return paintableBoard() && view.tool !== "move" ? "crosshair" : "grab";
  },

  press(point) {
    const cell = cellAt(point);
    if (movesPlaces() && cell) return draggingPlace(cell, point);
    return paintableBoard() && view.tool !== "move" ? painting(point) : null;
  },

  key(event) {
    const [arrow, cell, first] = [ARROWS[event.key], cellWith(cursor), cells()?.at(0)];
    const canPaint = view.tool !== "move";
    if (!first || event.ctrlKey || event.metaKey || event.altKey) return false;

    if (cell && canPaint && (event.key === "Enter" || event.key === " ")) {
      paintOne(cell);
    } else if (cell && arrow && event.shiftKey && movesPlaces()) {
      movePlace(cell, [arrow[0] * NUDGE, arrow[1] * NUDGE]);
    } else if (arrow) {
      const next = cell ? cellTowards(cell, arrow) : first;
      pointTo(next);
      bringIntoSight(next);
      if (event.shiftKey && canPaint) paintOne(next);
    } else {
      return false;
    }
    return true;
  },
};
