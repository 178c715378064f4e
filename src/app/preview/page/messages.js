// Telling the user of problems, and asking questions.

import { button, find, make, part } from "./dom.js";
import { Refusal } from "./server.js";

/** @import { Problem, Question } from "./types.js" */

/**
 * A problem as an item of a list. With `onPick`, it can be clicked.
 * @param {Problem} problem
 * @param {() => void} [onPick]
 */
export function problemItem({ severity, message, place, excerpt, notes, hints }, onPick) {
  const heading = make(onPick ? "button" : "span", { className: "message", onclick: onPick ?? null }, message);
  const item = make("li", { className: severity }, heading);
  item.append(make("div", { className: "place" }, place ? `${severity} · ${place}` : severity));
  if (excerpt) item.append(make("pre", {}, excerpt));
  item.append(...notes.map((note) => make("p", { className: "aside" }, note)));
  item.append(...hints.map((hint) => make("p", {}, hint)));
  return item;
}

/** @param {Problem[]} problems */
export const problemList = (problems) =>
  make("ul", { className: "problems" }, ...problems.map((problem) => problemItem(problem)));

/** What to show for something that has been thrown. @param {unknown} error */
export function explanation(error) {
  if (error instanceof Refusal) return problemList(error.problems);
  const isUnreachable = error instanceof TypeError;
  return make("p", {}, isUnreachable ? "The preview has stopped, so this was not done." : String(error));
}

/** Shows a message until it is closed, or the user does something else. @param {...HTMLElement} parts */
export function toast(...parts) {
  part("toast-text").replaceChildren(...parts);
  part("toast").hidden = parts.length === 0;
}

/**
 * Gives the answer that the user picks, or `null` if they cancel.
 * @param {Question} question
 * @returns {Promise<string | null>}
 */
export function askUser({ text, choices }) {
  const dialog = find("question", HTMLDialogElement);
  const answers = choices.map(({ answer, label }) => make("button", { value: answer }, label));
  Object.assign(answers[0], { className: "primary", autofocus: true });

  part("question-text").textContent = text;
  part("question-choices").replaceChildren(make("button", { value: "" }, "Cancel"), ...answers);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue || null), { once: true });
  });
}

button("toast-close").onclick = () => toast();
