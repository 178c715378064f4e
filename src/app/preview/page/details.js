// What is fetched only for the subject on show: its cards, a face, and a shop's preflight.

import { address, ask, oneAtATime } from "./server.js";
import { changed, component, faceName, link, look, onChange, opened, scene, view } from "./store.js";

/** @import { Query } from "./server.js" */
/** @import { Cards, Face, Problems } from "./types.js" */

/**
 * Keeps what the server has at `path` up to date, and gives a function that tells it. While `wanted` gives the
 * same subject, the earlier answer stands until the next has come.
 * @template Value
 * @param {string} path
 * @param {() => {subject: string, query: Query} | null} wanted
 * @returns {() => Value | null}
 */
export function follow(path, wanted) {
  /** @type {{url: string, subject: string, value: Value | null} | null} */
  let latest = null;

  const renew = oneAtATime(async () => {
    const wish = wanted();
    const url = wish && address(path, wish.query);
    if (!wish || !url || url === latest?.url) return;

    // What is missing now is gone from the layout, and the next state says so.
    const value = await ask(url).then((answer) => answer.json(), () => null);
    latest = { url, subject: wish.subject, value };
    changed();
  });
  onChange(renew);
  return () => (latest && latest.subject === wanted()?.subject ? latest.value : null);
}

/** @type {() => Cards | null} */
export const cards = follow("/cards", () => {
  const shown = component();
  return shown && !shown.board ? { subject: shown.name, query: { component: shown.name } } : null;
});

/** @type {() => Face | null} */
export const face = follow("/face", () => {
  const name = faceName();
  if (!name) return null;
  return { subject: `${name.component} ${name.is_back}`, query: shop() ? { ...name, shop: shop() } : name };
});

/** @type {() => Problems | null} */
const preflight = follow("/preflight", () => (shop() ? { subject: shop(), query: { shop: shop() } } : null));

/** The shop whose preflight is shown, or else a blank. */
export function shop() {
  return scene()?.shops.find(({ name }) => name === view.shop)?.name ?? "";
}

/**
 * A shop as an option of a list.
 * @param {{name: string, description: string}} shop
 * @returns {[string, string]}
 */
export const shopOption = ({ name, description }) => [name, description ? `${name}: ${description}` : name];

/** The problems on show. There are none while a shop's preflight is on its way. */
export const problems = () => (shop() ? preflight() : (scene()?.problems ?? null));

export const openedCard = () => cards()?.cards[opened() ?? -1] ?? null;

export function selectedElement() {
  const elements = face()?.elements ?? [];
  const holding = () => elements.findLast(({ path }) => `${view.selected}.`.startsWith(`${path}.`));
  return elements.find(({ id }) => id === view.selected) ?? holding() ?? null;
}

/** The face and the selection as they last were. @type {{face: Face | null, id?: string, source?: string, edits?: number}} */
let earlier = { face: null };

/** Keeps an element selected when an edit from outside gives it another position. */
function followSelection() {
  const [now, selected, edits] = [face(), selectedElement(), link.state?.outside_edits];
  if (now === earlier.face && edits !== earlier.edits) return;

  const isOusted = edits !== earlier.edits && view.selected === earlier.id && selected?.source !== earlier.source;
  const moved = isOusted ? now?.elements.find(({ source }) => source === earlier.source) : null;
  earlier = { face: now, id: selected?.id, source: selected?.source, edits };
  if (moved) look({ selected: moved.id });
}
onChange(followSelection);

/** The positions of the pieces or pages that the search lets through. */
export function matchingItems() {
  const deck = cards();
  if (!deck) return component() ? [] : [...(scene()?.pages.keys() ?? [])];

  const tests = (view.search.toLowerCase().replace(/:\s+/g, ":").match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((term) => testFor(term, deck));
  return [...deck.cards.keys()].filter((position) => tests.every((test) => test(deck.cards[position])));
}

/**
 * A word may stand anywhere in a card's row. As `column:word`, it must stand in that column, and a number whole.
 * @param {string} term
 * @param {Cards} deck
 * @returns {(card: Cards["cards"][number]) => boolean}
 */
function testFor(term, deck) {
  const words = folded(term.replaceAll('"', ""));
  const column = deck.columns.findIndex((name) => words.startsWith(`${folded(name)}:`));
  if (column < 0) return (card) => [card.name, ...card.cells].some((text) => folded(text).includes(words));

  const wanted = words.slice(folded(deck.columns[column]).length + 1);
  const isNumber = /^-?\d+$/.test(wanted);
  return (card) => {
    const cell = folded(card.cells[column]);
    return isNumber ? cell.match(/-?\d+/g)?.some((number) => number === wanted) === true : cell.includes(wanted);
  };
}

/** `text` without capitals and accents. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
