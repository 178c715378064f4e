// What the page knows: the server's state, and what this tab is looking at. Every change redraws the page.

/** @import { FaceName, Paint, State } from "./types.js" */

/** The subject that stands for all the sheets. No component has this name. */
export const SHEETS = "\n";

/** What this tab is looking at. It has no bearing on the layout. */
export const view = {
  /** The name of a component, or `SHEETS`. */
  subject: "",
  /** The piece or page that is opened large. @type {number | null} */
  opened: null,
  isBack: false,
  /** The id of an element, or the path of a value in it. @type {string | null} */
  selected: null,
  search: "",
  tab: "design",
  /** The shop whose preflight is shown, if any. */
  shop: "",
  tool: "move",
  /** @type {Paint | null} */
  paint: null,
  /** @type {string[]} */
  lines: [],
  showsSeams: true,
};

/** How things stand between this tab and the server. */
export const link = {
  /** @type {State | null} */
  state: null,
  isLost: false,
  /** How many commands have not been answered yet. */
  waiting: 0,
  /** Whether a field holds something that has not been sent. */
  isTyping: false,
};

Object.assign(view, JSON.parse(sessionStorage.getItem("view") ?? "{}"));

/** @type {(() => void)[]} */
const listeners = [];
let isScheduled = false;

/** Has `listener` called after every change. @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const listener of listeners) listener();
  });
}

/** @param {Partial<typeof view>} changes */
export function look(changes) {
  Object.assign(view, changes);
  sessionStorage.setItem("view", JSON.stringify(view));
  changed();
}

/** Takes in a `state`, unless a later one has overtaken it. @param {State} state */
export function receive(state) {
  if (state.session !== link.state?.session || state.version > link.state.version) link.state = state;
  link.isLost = false;
  changed();
}

export const scene = () => link.state?.scene ?? null;

/** The component on show. If the chosen one is gone, that is the first. */
export function component() {
  const all = view.subject === SHEETS ? [] : (scene()?.components ?? []);
  return all.find(({ name }) => name === view.subject) ?? all.at(0) ?? null;
}

/** How many pieces or pages the subject has. */
export const itemCount = () => component()?.piece_count ?? scene()?.pages.length ?? 0;

/** The piece or page that is shown large. One that is alone needs no opening. */
export function opened() {
  if (itemCount() === 1) return 0;
  return view.opened !== null && view.opened < itemCount() ? view.opened : null;
}

/** Whether backs are on show. */
export function isBack() {
  const shown = component();
  return view.isBack && !!shown && (shown.has_backs || (shown.can_have_backs && opened() !== null));
}

/** The face that is shown large. @returns {FaceName | null} */
export function faceName() {
  const [name, piece] = [component()?.name, opened()];
  return name === undefined || piece === null ? null : { component: name, piece, is_back: isBack() };
}

/** The board on show, if its cells can be painted. */
export function paintableBoard() {
  const board = component()?.board;
  return board && board.cell_count > 0 && !isBack() ? board : null;
}
