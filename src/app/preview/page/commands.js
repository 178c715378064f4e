// Changing the server's state. Commands are sent one after another, in the order in which the user gave them.

import { make } from "./dom.js";
import { askUser, explanation, toast } from "./messages.js";
import { Refusal, address, post } from "./server.js";
import { changed, link, look, receive } from "./store.js";

/** @import { Done, Edit } from "./types.js" */

/** Ends when the last command does. @type {Promise<unknown>} */
let queue = Promise.resolve();
let failureCount = 0;

/** The last answer, which holds while the same thing is dragged or nudged on. */
let standing = { subject: "", answer: "" };

/**
 * Does `work` after all that is waiting, and tells whether it was done.
 * @param {() => Promise<boolean>} work
 */
function enqueue(work) {
  if (link.waiting === 0) toast();
  link.waiting += 1;
  changed();

  const outcome = queue.then(work).catch((error) => {
    toast(explanation(error));
    return false;
  });
  queue = outcome.then((isDone) => {
    failureCount += isDone ? 0 : 1;
    link.waiting -= 1;
    changed();
  });
  return outcome;
}

/**
 * @param {string} url
 * @param {object} command
 */
async function send(url, command) {
  /** @type {Done} */
  const done = await post(url, command);
  receive(done.state);
  if (done.selected) look({ selected: done.selected });
  if (done.lines.length > 0) toast(...done.lines.map((line) => make("p", {}, line)));
  return true;
}

/** @param {"undo" | "redo" | "discard" | "drop-lost-cells" | "dismiss-notice" | "pull"} name */
export function command(name) {
  const url = address("/command");
  return enqueue(() => send(url, { command: name }));
}

/** Saves, unless something that was to be saved with it has just been refused. */
export function save() {
  const [url, earlierFailures] = [address("/command"), failureCount];
  return enqueue(async () => failureCount === earlierFailures && send(url, { command: "save" }));
}

/** Waits for all commands, and tells whether they were done. */
export async function allDone() {
  const earlierFailures = failureCount;
  await queue;
  return failureCount === earlierFailures;
}

/**
 * Makes an edit, which is put together only when its turn has come. It is refused if the file is changed from
 * outside before then.
 * @param {() => Edit | null} compose
 * @param {number} [outside_edits] How many such changes there had been when the user began the edit.
 */
export function edit(compose, outside_edits = link.state?.outside_edits) {
  const url = address("/command");
  return enqueue(async () => {
    const edit = compose();
    if (!edit) return true;

    const subject = edit.do === "reshape" ? edit.id : edit.do === "move-place" ? `${edit.board} ${edit.cell}` : "";
    if (subject !== standing.subject) standing = { subject, answer: "" };
    let answer = (subject && standing.answer) || null;
    for (;;) {
      try {
        return await send(url, { command: "edit", edit, answer, outside_edits });
      } catch (error) {
        if (!(error instanceof Refusal && error.question)) throw error;
        answer = await askUser(error.question);
        if (!answer) return false;
        // A fixed value is asked about each time, as it may be another key that would lose its source.
        standing.answer = answer === "shared" ? answer : "";
      }
    }
  });
}
