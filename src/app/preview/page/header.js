// The top of the page, and the banners below it: what is unsaved, and the commands for the whole layout.

import { command, save } from "./commands.js";
import { finishTyping } from "./controls.js";
import { button, isInField, listIn, make, part, write } from "./dom.js";
import { toast } from "./messages.js";
import { link, look, onChange, scene } from "./store.js";

/** @import { Severity, State } from "./types.js" */
/** @typedef {{text: string, severity: Severity, actions: [string, () => void][]}} Banner */

const STOPPED = `The preview has stopped. Run it again with --port ${location.port}, and this page will follow.`;

const showBanners = listIn(part("banners"), (/** @type {Banner} */ banner) => banner.text, (banner) => {
  const actions = banner.actions.map(([label, onclick]) => make("button", { onclick }, label));
  return { element: make("div", { className: `banner ${banner.severity}` }, make("span", {}, banner.text), ...actions) };
});

const isBusy = () => link.waiting > 0 || link.isTyping;

function show() {
  const state = link.state;
  if (!state) return;
  const title = scene()?.title ?? state.file;
  const hasChanges = state.unsaved.length > 0;
  document.title = `${hasChanges ? "• " : ""}${title} · Punchboard`;
  write(part("title"), title);
  write(part("file"), state.file);

  const isSaved = state.is_saved && !isBusy();
  const isUnsaved = hasChanges || link.isTyping;
  write(part("status"), isUnsaved ? "Unsaved" : isSaved ? "Saved" : link.waiting > 0 ? "Working…" : "");
  Object.assign(part("status"), { className: isUnsaved ? "unsaved" : isSaved ? "saved" : "", title: state.unsaved.join(", ") });

  button("discard").hidden = !hasChanges;
  button("pull").hidden = !scene()?.can_pull;
  offer("undo", !state.undo, `Undo ${state.undo ?? ""} (Ctrl+Z)`);
  offer("redo", !state.redo, `Redo ${state.redo ?? ""} (Ctrl+Y)`);
  offer("save", !!state.why_no_save || !(hasChanges || isBusy()), state.why_no_save ?? "Save to the layout (Ctrl+S)");
  offer("download", !!state.why_no_download, state.why_no_download ?? "Download what is shown");
  showBanners(banners(state));
}

/**
 * @param {string} id
 * @param {boolean} isOff
 * @param {string} title
 */
function offer(id, isOff, title) {
  Object.assign(button(id), { disabled: isOff || link.isLost, title });
}

/** @param {State} state @returns {Banner[]} */
function banners(state) {
  if (link.isLost) {
    const loss = state.unsaved.length > 0 ? " The unsaved changes were not written." : "";
    return [{ text: STOPPED + loss, severity: "error", actions: [] }];
  }

  /** @type {Banner[]} */
  const found = [];
  if (state.notice) {
    found.push({ text: state.notice, severity: "warning", actions: [["Close", () => command("dismiss-notice")]] });
  }
  if (state.why_no_download && state.failure.length === 0) {
    const showProblems = () => look({ tab: "problems", shop: "" });
    found.push({ text: state.why_no_download, severity: "error", actions: [["Show problems", showProblems]] });
  }
  if (state.why_no_save && state.unsaved.length > 0) {
    found.push({ text: state.why_no_save, severity: "note", actions: [] });
  }
  return found;
}

function saveAll() {
  finishTyping();
  const reason = link.state?.why_no_save;
  if (reason) toast(make("p", {}, reason));
  else save();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  // While something is being typed, the field has an undo of its own.
  const isForHistory = !(link.isTyping && isInField(event)) && !document.querySelector("dialog[open]");

  if (key === "s") saveAll();
  else if (isForHistory && key === "z") command(event.shiftKey ? "redo" : "undo");
  else if (isForHistory && key === "y") command("redo");
  else return;
  event.preventDefault();
}

button("save").onclick = saveAll;
for (const name of /** @type {const} */ (["undo", "redo", "discard", "pull"])) {
  button(name).onclick = () => command(name);
}
addEventListener("keydown", onKey);
// The server keeps every change that it has been sent, so closing the tab loses only what is on its way.
addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
onChange(show);
