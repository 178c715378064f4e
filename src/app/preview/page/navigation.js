// The list of components, the bar above the picture and the line below it.

import { cards, matchingItems, openedCard, problems } from "./details.js";
import { button, buttonsIn, counted, find, icon, isInField, listIn, make, part, press, write } from "./dom.js";
import { SHEETS, component, isBack, itemCount, look, onChange, opened, paintableBoard, scene, view } from "./store.js";

/** @import { Scene, Severity } from "./types.js" */
/** @typedef {{subject: string, name: string, icon: string, facts: string}} Subject */

/** @type {Record<string, string>} */
const ICONS_OF_NOUNS = { board: "board", card: "card", token: "ellipse", "box part": "box" };

/** @type {Record<string, string | undefined>} */
const TOOLS_BY_KEY = { v: "move", b: "brush", g: "bucket", e: "eraser" };

const search = find("search", HTMLInputElement);

const showSubjects = listIn(part("subjects"), (/** @type {Subject} */ one) => `${one.icon} ${one.subject}`, (first) => {
  const facts = make("small");
  const mark = make("span", {}, "!");
  const onclick = () => look({ subject: first.subject, opened: null, selected: null, isBack: false, search: "" });
  const names = make("span", { className: "names" }, make("span", {}, first.name), facts);
  const element = make("button", { className: "quiet", onclick }, icon(first.icon), names, mark);

  return {
    element,
    show(one) {
      const marks = Object.values(problems()?.marks[one.subject] ?? {});
      element.ariaCurrent = String(one.subject === (component()?.name ?? SHEETS));
      Object.assign(mark, { hidden: marks.length === 0, className: `badge ${gravest(marks)}` });
      write(facts, one.facts);
    },
  };
});

/** @param {(Severity | undefined)[]} marks */
export const gravest = (marks) => (marks.includes("error") ? "error" : marks.includes("warning") ? "warning" : "");

/** @param {Scene} shown @returns {Subject[]} */
function subjectsOf(shown) {
  const components = shown.components.map(({ name, noun, board, size_text, contents }) => ({
    subject: name,
    name,
    icon: ICONS_OF_NOUNS[noun] ?? "card",
    facts: board ? size_text : contents,
  }));
  return [...components, { subject: SHEETS, name: "Sheets", icon: "sheets", facts: paperUse(shown) }];
}

/** Such as "4 sheets of A4". @param {Scene} shown */
export const paperUse = ({ sheets, paper }) => `${counted(sheets, "sheet")}${paper === "fitted" ? "" : ` of ${paper}`}`;

function show() {
  const [shown, one] = [scene(), component()];
  if (!shown) return;
  showSubjects(subjectsOf(shown));

  const facts = one ? [one.size_text, one.contents, counted(one.sheets, "sheet")] : [counted(shown.pages.length, "page")];
  write(part("facts"), facts.filter(Boolean).join(" · "));
  write(part("total"), `In all, ${paperUse(shown)}`);
  write(part("heading"), heading(shown));
  showToolbar();
}

/** @param {Scene} shown */
function heading(shown) {
  const [one, position] = [component(), opened()];
  if (position === null || itemCount() === 1) return one?.name ?? "Sheets";
  if (!one) return `Page ${position + 1}: ${shown.pages[position].name}`;
  return openedCard()?.name || `${one.noun} ${position + 1}`;
}

function showToolbar() {
  const [one, isOpen] = [component(), opened() !== null];
  part("close").hidden = part("stepper").hidden = !isOpen || itemCount() === 1;
  search.hidden = isOpen || !one?.has_elements;
  if (search.value !== view.search) search.value = view.search;

  part("tools").hidden = !paintableBoard();
  for (const tool of buttonsIn("tools")) press(tool, tool.dataset.tool === view.tool);
  part("lines").hidden = !isOpen || !one || !!one.board;
  for (const line of buttonsIn("lines")) press(line, view.lines.includes(line.dataset.line ?? ""));
  part("seams-group").hidden = (one?.board?.seams.length ?? 0) < 2 || isBack();
  press(part("seams"), view.showsSeams);

  part("sides").hidden = !(one?.has_backs || (isOpen && one?.can_have_backs));
  press(part("front"), !isBack());
  press(part("back"), isBack());
}

/** Opens the next piece or page that the search lets through. @param {number} direction */
function step(direction) {
  const position = opened();
  if (position === null || (component() && !cards())) return;
  const others = matchingItems();
  const next = direction > 0 ? others.find((other) => other > position) : others.findLast((other) => other < position);
  if (next !== undefined) look({ opened: next });
}

const close = () => look({ opened: null, selected: null });

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || isInField(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const tool = paintableBoard() && TOOLS_BY_KEY[event.key];

  if (tool) look({ tool });
  else if (event.key === "/" && !search.hidden) search.focus();
  else if (opened() === null) return;
  else if (event.key === "PageDown") step(1);
  else if (event.key === "PageUp") step(-1);
  else if (event.key === "Escape" && view.selected) look({ selected: null });
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

search.oninput = () => look({ search: search.value });
button("close").onclick = close;
button("previous").onclick = () => step(-1);
button("next").onclick = () => step(1);
button("front").onclick = () => look({ isBack: false, selected: null });
button("back").onclick = () => look({ isBack: true, selected: null });
button("seams").onclick = () => look({ showsSeams: !view.showsSeams });
for (const tool of buttonsIn("tools")) tool.onclick = () => look({ tool: tool.dataset.tool });
for (const toggle of buttonsIn("lines")) {
  const line = toggle.dataset.line ?? "";
  toggle.onclick = () => look({ lines: view.lines.includes(line) ? view.lines.filter((one) => one !== line) : [...view.lines, line] });
}
addEventListener("keydown", onKey);
onChange(show);
