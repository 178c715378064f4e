// The fields in which the layout's values are changed.

import { edit } from "./commands.js";
import { listIn, make, optionsIn, write } from "./dom.js";
import { changed, link } from "./store.js";

/** @import { Entry } from "./dom.js" */
/** @import { Control, Owner, Rgba } from "./types.js" */
/** @typedef {{control: Control, owner: Owner}} Owned */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** How far an arrow key steps a number that has one of these units. @type {Record<string, number>} */
const STEPS = { in: 0.05, cm: 0.1, pt: 0.5 };

/** Sends what is being typed. @type {(() => void) | null} */
let sendTyped = null;
/** How many edits had come from outside when the typing began. @type {number | undefined} */
let outsideEditsBeforeTyping;
let fieldCount = 0;

/** Sends what is being typed, as if Enter had been pressed. */
export function finishTyping() {
  sendTyped?.();
}

/** @param {(() => void) | null} send */
function setTyping(send) {
  if (send !== sendTyped) outsideEditsBeforeTyping = link.state?.outside_edits;
  sendTyped = send;
  link.isTyping = send !== null;
  changed();
}

/** Such as "#ff8000". @param {Rgba} rgba */
export const hex = (rgba) => `#${rgba.slice(0, 3).map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;

/**
 * Gives a function that shows controls in `parent`.
 * @param {HTMLElement} parent
 * @returns {(controls: Control[], owner: Owner) => void}
 */
export function controlsIn(parent) {
  /** @param {Owned} owned */
  const keyOf = ({ control, owner }) => JSON.stringify([owner, control.key, control.input]);
  const show = listIn(parent, keyOf, controlEntry);
  return (controls, owner) => show(controls.map((control) => ({ control, owner })));
}

/**
 * @param {Owned} owned
 * @returns {Entry<Owned>}
 */
function controlEntry({ control, owner }) {
  const id = `field-${(fieldCount += 1)}`;
  const field = Object.assign(fieldFor(control), { id, name: control.key });
  const choices = field instanceof HTMLSelectElement ? field : make("datalist", { id: `${id}-choices` });
  const showChoices = optionsIn(choices);
  const picker = make("input", { type: "color", ariaLabel: `Pick ${control.key}`, hidden: control.input !== "color" });
  const source = make("small", { id: `${id}-source` });
  const entry = make("div", { className: "entry" }, field, picker);
  field.setAttribute("aria-describedby", source.id);
  if (choices !== field) {
    field.setAttribute("list", choices.id);
    entry.append(choices);
  }

  // Until the server has answered, the field keeps what the user has put into it.
  let unanswered = 0;
  const send = async () => {
    const value = valueOf(field);
    // An element is known by its position, where another may stand after an edit from outside.
    const outsideEdits = owner.of === "element" && sendTyped === send ? outsideEditsBeforeTyping : undefined;
    unanswered += 1;
    if (sendTyped === send) setTyping(null);
    await edit(() => ({ do: "set", owner, key: control.key, value }), outsideEdits);
    unanswered -= 1;
    changed();
  };
  listen(field, send);
  picker.onchange = () => {
    field.value = picker.value;
    send();
  };

  const isOwnName = owner.of === "variables";
  const name = isOwnName ? control.key : control.key.replaceAll("-", " ");
  const label = make("label", { htmlFor: id, className: isOwnName ? "" : "key" }, name);
  return {
    element: make("div", { className: "control", title: control.help }, label, entry, source),
    leave: () => sendTyped === send && send(),
    show({ control }) {
      const value = field instanceof HTMLSelectElement ? chosen(control) : control.value;
      const values = choices === field ? new Set([...control.choices, value]) : control.choices;
      showChoices([...values].map((choice) => [choice, choices === field ? choice || "automatic" : ""]));

      field.disabled = picker.disabled = control.is_locked;
      source.hidden = !control.source;
      write(source, `${control.source ?? ""}${control.is_locked ? ", so it is locked here" : ""}`);
      if (unanswered > 0 || sendTyped === send) return;
      showValue(field, value);
      if (document.activeElement !== picker) picker.value = hex(control.rgba ?? [255, 255, 255, 0]);
    },
  };
}

/** @param {Control} control @returns {Field} */
function fieldFor({ input, usual }) {
  if (input === "choice") return make("select");
  if (input === "words") return make("textarea", { rows: 1, spellcheck: false });
  if (input === "switch") return make("input", { type: "checkbox" });
  return make("input", { placeholder: usual || "automatic", spellcheck: false, autocomplete: "off" });
}

/** The choice that a control's value stands for, however the layout spells it. @param {Control} control */
function chosen({ value, usual, choices }) {
  const wanted = value || usual;
  return choices.find((choice) => choice.toLowerCase() === wanted.toLowerCase()) ?? wanted;
}

/** @param {Field} field */
const isSwitch = (field) => field.type === "checkbox";

/** @param {Field} field */
const valueOf = (field) => (isSwitch(field) && "checked" in field ? String(field.checked) : field.value);

/**
 * @param {Field} field
 * @param {string} value
 */
function showValue(field, value) {
  if (isSwitch(field) && "checked" in field) field.checked = value === "true";
  else if (field.value !== value) field.value = value;
}

/**
 * A choice is sent at once; what is typed, with Enter or on leaving the field.
 * @param {Field} field
 * @param {() => void} send
 */
function listen(field, send) {
  if (field instanceof HTMLSelectElement || isSwitch(field)) {
    field.onchange = send;
    return;
  }

  const finish = () => sendTyped === send && send();
  field.oninput = () => setTyping(send);
  field.addEventListener("blur", finish);
  field.addEventListener("change", finish);
  field.onkeydown = (event) => {
    const direction = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    const next = field instanceof HTMLInputElement && direction && stepped(field.value, direction * (event.shiftKey ? 10 : 1));
    if (next) {
      field.value = next;
      send();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      finish();
    } else if (event.key === "Escape" && sendTyped === send) {
      setTyping(null);
    } else {
      return;
    }
    event.preventDefault();
  };
}

/**
 * `text` after so many `steps`, if it is a number with or without a unit.
 * @param {string} text
 * @param {number} steps
 */
function stepped(text, steps) {
  const [, digits, unit] = text.trim().match(/^(-?\d*\.?\d+)\s*([a-z%]*)$/i) ?? [];
  if (!digits) return null;
  const step = STEPS[unit] ?? (unit === "" && digits.includes(".") ? 0.1 : 1);
  return `${Number((Number(digits) + steps * step).toFixed(6))}${unit}`;
}
