// The list of problems, and the notice that the layout cannot be read.

import { command } from "./commands.js";
import { problems, shop, shopOption } from "./details.js";
import { button, counted, find, listIn, optionsIn, part, write } from "./dom.js";
import { problemItem } from "./messages.js";
import { link, look, onChange, scene } from "./store.js";

/** @import { Problem, Problems } from "./types.js" */

const preflight = find("preflight", HTMLSelectElement);
const showShops = optionsIn(preflight);

/** @param {Problem} problem */
function entry(problem) {
  const lead = problem.lead;
  if (!lead) return { element: problemItem(problem) };
  const go = () => look({ subject: lead.component, opened: lead.piece, isBack: lead.is_back, selected: lead.element, search: "" });
  return { element: problemItem(problem, go) };
}

const showProblems = listIn(part("problem-list"), (problem) => JSON.stringify(problem), entry);
const showFailure = listIn(part("failure-list"), (problem) => JSON.stringify(problem), entry);

/** @param {Problems | null} found */
function summary(found) {
  if (!found) return "Checking…";
  const counts = /** @type {const} */ ([[found.errors, "error"], [found.warnings, "warning"], [found.notes, "note"]]);
  const words = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const isCutShort = found.errors + found.warnings + found.notes > found.list.length;
  return words.length > 0 ? `${words.join(", ")}${isCutShort ? `; the first ${found.list.length} are listed` : ""}` : "No problems.";
}

function show() {
  const [found, state] = [problems(), link.state];
  const shops = scene()?.shops ?? [];
  showShops([["", "printing at home"], ...shops.map(shopOption)]);
  preflight.value = shop();
  write(part("problem-summary"), state?.failure.length ? "The layout cannot be read." : summary(found));
  showProblems(found?.list ?? []);

  const count = found ? found.errors + found.warnings : 0;
  Object.assign(part("problem-count"), { hidden: count === 0, className: `badge ${found?.errors ? "error" : "warning"}` });
  write(part("problem-count"), String(count));

  const lost = state?.lost_cells;
  part("failure").hidden = !state?.failure.length;
  write(part("failure-advice"), lost?.text ?? "Mend this in your editor and save, and the picture will follow.");
  showFailure(state?.failure ?? []);
  button("drop-cells").hidden = !lost;
  write(button("drop-cells"), lost?.choices[0].label ?? "");
}

preflight.onchange = () => look({ shop: preflight.value });
button("drop-cells").onclick = () => command("drop-lost-cells");
onChange(show);
