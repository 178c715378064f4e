// What stands beside an opened card: its row of data, its elements, and the values of the selected one.

import { controlsIn } from "./controls.js";
import { cards, face, openedCard, selectedElement } from "./details.js";
import { button, buttonsIn, icon, listIn, make, part, press, write } from "./dom.js";
import { add, arrange } from "./element_edits.js";
import { component, faceName, look, onChange } from "./store.js";

/** @import { Entry } from "./dom.js" */
/** @import { FaceElement } from "./types.js" */

const ARRANGEMENTS = /** @type {const} */ (["earlier", "later", "copy", "delete"]);

/** The kinds of element that share another's icon. @type {Record<string, string | undefined>} */
const ICONS_OF_KINDS = { polygon: "board", path: "line", track: "grid", table: "grid", part: "copy" };

const showControls = controlsIn(part("element-controls"));
const showElements = listIn(part("element-list"), (/** @type {FaceElement} */ { id, kind }) => `${kind} ${id}`, elementEntry);
const showCells = listIn(part("row-cells"), JSON.stringify, (/** @type {string[]} */ [column, text]) => ({
  element: make("div", {}, make("dt", {}, column), make("dd", {}, text)),
}));

/** @param {FaceElement} first @returns {Entry<FaceElement>} */
function elementEntry({ id, kind, depth }) {
  const label = make("span");
  const properties = { className: "quiet", value: id, onclick: () => look({ selected: id }) };
  const element = make("button", properties, icon(ICONS_OF_KINDS[kind] ?? kind), kind, label);
  element.style.setProperty("--depth", String(depth));

  return {
    element,
    show(one) {
      const isSelected = one === selectedElement();
      if (isSelected && element.ariaPressed !== "true") queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
      press(element, isSelected);
      element.tabIndex = one === (selectedElement() ?? face()?.elements[0]) ? 0 : -1;
      element.classList.toggle("undrawn", !one.handle);
      write(label, one.label);
    },
  };
}

/** @param {FaceElement} element */
function remarkOn({ sharing, handle }) {
  const placing = handle?.grip === "size" ? "Its row or column places it." : "";
  return [sharing, handle ? placing : "This piece does not show it."].filter(Boolean).join(" ");
}

function show() {
  const [name, card, columns] = [faceName(), openedCard(), cards()?.columns ?? []];
  part("row").hidden = !card || columns.length === 0;
  write(part("row-place"), card ? `${card.place} · ×${card.copies}` : "");
  showCells(card ? columns.map((column, position) => [column, card.cells[position]]) : []);

  const selected = selectedElement();
  part("elements").hidden = !name || !component()?.has_elements;
  part("element").hidden = !selected;
  showElements(face()?.elements ?? []);
  for (const how of ARRANGEMENTS) button(how).disabled = !selected;
  if (!name || !selected) return showControls([], { of: "print" });

  write(part("element-kind"), selected.kind);
  write(part("element-place"), selected.place);
  write(part("element-source"), selected.source);
  write(part("element-remark"), remarkOn(selected));
  part("element-remark").hidden = !remarkOn(selected);
  showControls(selected.controls, { of: "element", face: name, id: selected.id });
}

part("element-list").onkeydown = (event) => {
  const row = event.target instanceof HTMLElement ? event.target : null;
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key];
  if (event.key === "Delete") arrange("delete");
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
};
for (const how of ARRANGEMENTS) button(how).onclick = () => arrange(how);
// The button is about to be switched off, and would take the focus with it.
button("delete").addEventListener("click", () => part("overlay").focus());
for (const adder of buttonsIn("adders")) adder.onclick = () => add(adder.dataset.kind ?? "");
onChange(show);
