// What a board can be painted with, in the panel.

import { hex } from "./controls.js";
import { find, listIn, make, part, press, write } from "./dom.js";
import { look, onChange, paintableBoard, scene, view } from "./store.js";

/** @import { Entry } from "./dom.js" */
/** @import { Board, Rgba, Swatch } from "./types.js" */

/** These follow the layout's own colours. */
const STANDARD_COLORS = ["#f0ead0", "#ebc552", "#cd7f52", "#d9534a", "#9a6cc0", "#8fc1e8", "#7fae6a", "#9aa1ad", "#ffffff"];

const ownColor = find("own-color", HTMLInputElement);

/** @param {Swatch} swatch */
const keyOf = (swatch) => JSON.stringify(swatch);
const showOwnPaints = listIn(part("own-paints"), keyOf, swatchEntry);
const showColors = listIn(part("colors"), keyOf, swatchEntry);

/** @param {string} color Such as "#ff8000". @returns {Swatch} */
function swatchOf(color) {
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
  return { name: color, paint: { with: "fill", value: color }, rgba: [red, green, blue, 255] };
}

const colors = () => [...(scene()?.colors ?? []), ...STANDARD_COLORS.map(swatchOf)];

/** What the brush and the bucket paint with. Until one is chosen, it is the first on offer. */
export function chosenSwatch() {
  const offered = [...(paintableBoard()?.swatches ?? []), ...colors()];
  const paint = view.paint;
  const chosen = offered.find((swatch) => JSON.stringify(swatch.paint) === JSON.stringify(paint));
  return chosen ?? (paint?.with === "fill" && paint.value.startsWith("#") ? swatchOf(paint.value) : offered[0]);
}

/** @param {Swatch} swatch */
function choose({ paint }) {
  look({ paint, tool: view.tool === "bucket" ? "bucket" : "brush" });
}

/** @param {Rgba} rgba */
const isDark = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue < 128;

/** @param {Swatch} swatch @returns {Entry<Swatch>} */
function swatchEntry(swatch) {
  const { name, paint, rgba } = swatch;
  const character = paint.with === "terrain" ? paint.value : "";
  const chip = make("span", { className: "chip" }, character);
  if (rgba) Object.assign(chip.style, { background: hex(rgba), color: isDark(rgba) ? "white" : "black" });

  const title = name || `terrain ${character}`;
  const properties = { className: "quiet", title, ariaLabel: title, onclick: () => choose(swatch) };
  const element = make("button", properties, chip, make("span", { className: "name" }, name));
  const isPainting = () => view.tool === "brush" || view.tool === "bucket";
  return { element, show: () => press(element, isPainting() && keyOf(chosenSwatch()) === keyOf(swatch)) };
}

/** @param {Board} board */
function remarkOn({ map_file, map_sharers }) {
  if (!map_file) return "Painting adds a rule for each colour to the layout.";
  const sharing = map_sharers.length > 0 ? ` It is also the map of ${map_sharers.join(" and ")}.` : "";
  return `Painting changes the map in ${map_file}.${sharing}`;
}

function show() {
  const board = paintableBoard();
  part("painting").hidden = !board;
  if (!board) return;

  part("own-paints").hidden = part("own-paints-heading").hidden = board.swatches.length === 0;
  write(part("own-paints-heading"), board.map_file ? "Terrains" : "Styles");
  write(part("painting-remark"), remarkOn(board));
  showOwnPaints(board.swatches);
  showColors(colors());
}

ownColor.onchange = () => choose(swatchOf(ownColor.value));
onChange(show);
