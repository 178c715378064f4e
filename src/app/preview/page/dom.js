// Making and finding the page's elements.

/** The line drawing of each icon, on a square of 16. @type {Record<string, string>} */
const ICONS = {
  bin: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  board: "M8 1.75l5.5 3.1v6.3L8 14.25l-5.5-3.1v-6.3z",
  box: "M2.5 5L8 2l5.5 3v6L8 14l-5.5-3zM2.5 5L8 8l5.5-3M8 8v6",
  brush: "M13.5 2.5L7 9M7 9c-2.5-1-3.5 1.5-3.5 2.5S2 13.5 2 13.5c4 .7 6.5-1.5 5-4.5z",
  bucket: "M7 2l5 5-5 5-5-5 4-4M2 7h10M13.5 10c1.5 2 1 3.5 0 3.5s-1.5-1.5 0-3.5z",
  card: "M4 2h8v12H4zM6.5 11h3",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  cross: "M4 4l8 8M12 4l-8 8",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  ellipse: "M2.5 8a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0",
  eraser: "M9.5 2.5l4.5 4.5-6.5 6.5H5L2 10zM5.5 6.5L10 11M7.5 13.5H14",
  grid: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  group: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3",
  image: "M2.5 3h11v10h-11zM2.5 11.5L6 8l4 5M10.5 6h.1",
  left: "M10 3.5L5.5 8l4.5 4.5",
  line: "M3 13L13 3",
  minus: "M3.5 8h9",
  plus: "M3.5 8h9M8 3.5v9",
  pointer: "M3.5 2.5l9 4.5-4 1.5-1.5 4z",
  rect: "M2.5 3.5h11v9h-11z",
  redo: "M10.5 3.5l3 3-3 3M13.5 6.5H6a3.25 3.25 0 0 0 0 6.5h2",
  right: "M6 3.5L10.5 8 6 12.5",
  sheets: "M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5",
  text: "M3.5 5V3h9v2M8 3v10M6 13h4",
  undo: "M5.5 3.5l-3 3 3 3M2.5 6.5H10a3.25 3.25 0 0 1 0 6.5H8",
  up: "M8 13V3M4 7l4-4 4 4",
};

/**
 * The element with this `id`, which the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** The buttons inside the element with this `id`. @param {string} id */
export const buttonsIn = (id) => [...part(id).querySelectorAll("button")];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The icon of this `name`, or else that of a group. @param {string} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(namespace, tag));
  path.setAttribute("d", ICONS[name] ?? ICONS.group);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.append(path);
  return svg;
}

/**
 * Gives the element a text. One that it has already is left alone, so that it is not read out again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} isPressed
 */
export function press(element, isPressed) {
  element.ariaPressed = String(isPressed);
}

/**
 * An element that shows one item of a list, and can be told of changes to it.
 * @template Item
 * @typedef {{element: HTMLElement, show?: (item: Item) => void, leave?: () => void}} Entry
 */

/**
 * Gives a function that shows a list in `parent`. An entry stays in the page for as long as its key is in the
 * list, so it keeps the focus and whatever is being typed into it.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => Entry<Item>} create
 * @returns {(items: Item[]) => void}
 */
export function listIn(parent, keyOf, create) {
  /** @type {Map<string, Entry<Item>>} */
  const entries = new Map();

  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, entry] of [...entries].filter(([key]) => !wanted.has(key))) {
      entries.delete(key);
      entry.leave?.();
      entry.element.remove();
    }

    let next = parent.firstChild;
    for (const [key, item] of wanted) {
      const entry = entries.get(key) ?? create(item);
      entries.set(key, entry);
      entry.show?.(item);
      if (entry.element === next) next = next.nextSibling;
      else parent.insertBefore(entry.element, next);
    }
  };
}

/**
 * Gives a function that shows options in a list to choose from, each as its value and its label.
 * @param {HTMLElement} list
 * @returns {(options: [string, string][]) => void}
 */
export const optionsIn = (list) =>
  listIn(list, String, ([value, label]) => ({ element: new Option(label, value) }));

/**
 * Such as "1 sheet" or "4 sheets".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Whether the keys that are pressed are meant for a field. @param {KeyboardEvent} event */
export const isInField = (event) =>
  event.target instanceof Element && event.target.matches("input, textarea, select, dialog *");
