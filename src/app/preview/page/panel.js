// The panel's tabs, and the controls for sizes, variables and printing.

import { edit } from "./commands.js";
import { controlsIn } from "./controls.js";
import { selectedElement } from "./details.js";
import { buttonsIn, find, part, write } from "./dom.js";
import { component, look, onChange, opened, paintableBoard, scene, view } from "./store.js";

const tabs = buttonsIn("tabs");
const showSizes = controlsIn(part("size-controls"));
const showVariables = controlsIn(part("variable-controls"));
const showPrint = controlsIn(part("print-controls"));

function show() {
  for (const tab of tabs) {
    const isChosen = tab.dataset.tab === view.tab;
    Object.assign(tab, { ariaSelected: String(isChosen), tabIndex: isChosen ? 0 : -1 });
    part(tab.dataset.tab ?? "").hidden = !isChosen;
  }

  const one = component();
  part("sizing").hidden = !one?.controls.length || !!selectedElement();
  part("fit").hidden = !one?.board?.can_fit;
  showSizes(one?.controls ?? [], { of: "component", name: one?.name ?? "" });
  write(part("keys"), advice());

  showVariables(scene()?.variables ?? [], { of: "variables" });
  part("no-variables").hidden = !!scene()?.variables.length;
  showPrint(scene()?.print ?? [], { of: "print" });
}

/** How the picture on show is worked with. */
function advice() {
  if (opened() === null) return component() ? "Click a piece to open it. Press / to search." : "Click a page to open it.";
  if (paintableBoard()) {
    const places = paintableBoard()?.has_places ? " With the Move tool, drag a place to move it." : "";
    return `Choose a colour and drag over the cells, or go to one with the arrow keys and press Enter.${places} Scroll to zoom, and drag with the right button to pan.`;
  }
  if (!component()?.has_elements) return "Scroll to zoom, and drag to pan.";
  return "Click an element, or step through them with Enter. Drag it, or nudge it with the arrow keys; with Ctrl they resize it. Hold Alt to drag without snapping.";
}

for (const [position, tab] of tabs.entries()) {
  tab.onclick = () => look({ tab: tab.dataset.tab });
  tab.onkeydown = (event) => {
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    const next = step ? tabs.at((position + step) % tabs.length) : null;
    next?.focus();
    next?.click();
  };
}

part("print-controls").addEventListener("focusin", ({ target }) => {
  const control = target instanceof Element ? target.closest(".control") : null;
  write(part("print-help"), control?.getAttribute("title") ?? "");
});

part("fit").onsubmit = (event) => {
  event.preventDefault();
  const [board, sheets] = [component()?.name ?? "", find("fit-sheets", HTMLInputElement).valueAsNumber];
  edit(() => ({ do: "fit", board, sheets }));
};
onChange(show);
