// The grid of a deck's cards, or of all pages. Only the tiles in sight are in the page.

import { cards, matchingItems, problems } from "./details.js";
import { listIn, make, part, write } from "./dom.js";
import { gravest } from "./navigation.js";
import { address } from "./server.js";
import { component, isBack, itemCount, look, onChange, opened, scene, view } from "./store.js";

/** @import { Entry } from "./dom.js" */
/** @import { Query } from "./server.js" */
/** @import { Pair } from "./types.js" */
/** @typedef {{position: number, slot: number}} Tile A piece or page, and its place in the grid. */

// These are in pixels.
const MARGIN = 12;
const PADDING = 8;
const CAPTION = 34;
const SMALL_PICTURE = 28;

/** A tile that is only scrolled past within this time gets no picture. */
const PATIENCE_MS = 60;

const gallery = part("gallery");
const tiles = part("tiles");

/** The positions that the search lets through. @type {number[]} */
let items = [];
let grid = { columns: 1, width: 1, height: 1, pictureWidth: 1, pictureHeight: 1 };
/** The piece or page that Tab and the arrow keys start from. */
let current = 0;
let isScrolling = false;
let shownList = "";

const showTiles = listIn(tiles, (/** @type {Tile} */ tile) => `${view.subject} ${tile.position}`, tileEntry);

function show() {
  const wasHidden = gallery.hidden;
  gallery.hidden = !scene() || opened() !== null;
  if (gallery.hidden) {
    current = opened() ?? 0;
    return;
  }

  items = matchingItems();
  grid = gridFor(component()?.size ?? scene()?.pages[0]?.size ?? [1, 1]);
  tiles.style.height = `${Math.ceil(items.length / grid.columns) * grid.height + 2 * MARGIN}px`;
  part("no-tiles").hidden = items.length > 0 || (itemCount() > 0 && !cards());
  write(part("no-tiles"), itemCount() > 0 ? "Nothing matches this search." : "There is nothing to show here.");

  const list = `${view.subject} ${view.search}`;
  const isSameList = list === shownList;
  shownList = list;
  if (!isSameList) gallery.scrollTop = 0;
  if (wasHidden && isSameList) focusOn(items.indexOf(current));
  else showInSight();
}

/** @param {Pair} size */
function gridFor([width, height]) {
  const room = gallery.clientWidth - 2 * MARGIN;
  const least = Math.min(Math.max(width * 2.2, 124), room < 700 ? 130 : 170) + 2 * PADDING;
  const columns = Math.max(1, Math.floor(room / least));
  const pictureWidth = Math.floor(room / columns) - 2 * PADDING;
  const pictureHeight = Math.round(Math.min(pictureWidth * (height / width), pictureWidth * 2));
  return { columns, pictureWidth, pictureHeight, width: pictureWidth + 2 * PADDING, height: pictureHeight + CAPTION + 2 * PADDING };
}

function showInSight() {
  const first = Math.max(0, Math.floor((gallery.scrollTop - MARGIN) / grid.height)) * grid.columns;
  const end = Math.ceil((gallery.scrollTop + gallery.clientHeight) / grid.height) * grid.columns;
  const inSight = items.slice(first, end).map((position, offset) => ({ position, slot: first + offset }));
  if (inSight.length > 0 && !inSight.some(({ position }) => position === current)) current = inSight[0].position;
  showTiles(inSight);
}

/** @param {Tile} first @returns {Entry<Tile>} */
function tileEntry({ position }) {
  const [picture, other] = [make("img", { alt: "" }), make("img", { alt: "" })];
  const [name, copies, mark] = [make("span", { className: "name" }), make("span", { className: "copies" }), make("span", { className: "badge" }, "!")];
  const onclick = () => {
    look({ opened: position, selected: null });
    queueMicrotask(() => part("overlay").focus());
  };
  const element = make("button", { onclick, value: String(position) },
    make("span", { className: "face" }, picture, mark),
    make("span", { className: "caption" }, other, name, copies));

  const showPictures = () => {
    const card = cards()?.cards[position];
    const page = component() ? null : scene()?.pages[position];
    if (page) load(picture, "/page.png", { page: position }, page.size, [grid.pictureWidth, grid.pictureHeight]);
    other.hidden = !card || card.back === null;
    if (!card) return;

    const deck = component()?.name ?? "";
    const faces = [{ component: deck, piece: position, is_back: false }, { component: deck, piece: card.back ?? position, is_back: true }];
    const [large, small] = isBack() ? faces.reverse() : faces;
    load(picture, "/face.png", large, card.size, [grid.pictureWidth, grid.pictureHeight]);
    if (!other.hidden) load(other, "/face.png", small, card.size, [SMALL_PICTURE, SMALL_PICTURE]);
  };
  let timer = isScrolling ? setTimeout(() => ((timer = 0), showPictures()), PATIENCE_MS) : 0;

  return {
    element,
    leave() {
      clearTimeout(timer);
      picture.removeAttribute("src");
    },
    show({ slot }) {
      const card = cards()?.cards[position];
      const marks = problems()?.marks[component()?.name ?? ""];
      const severity = card ? gravest([marks?.[card.row], marks?.[0]]) : "";
      const label = card ? card.name || `${component()?.noun} ${card.row}` : `${position + 1} · ${scene()?.pages[position]?.name}`;

      Object.assign(element, { className: `tile ${severity}`, title: label, tabIndex: position === current ? 0 : -1 });
      Object.assign(element.style, {
        left: `${MARGIN + (slot % grid.columns) * grid.width}px`,
        top: `${MARGIN + Math.floor(slot / grid.columns) * grid.height}px`,
        width: `${grid.width}px`,
        height: `${grid.height}px`,
      });
      Object.assign(mark, { hidden: !severity, ariaLabel: severity });
      write(name, label);
      write(copies, card ? `×${card.copies}` : "");
      if (!timer) showPictures();
    },
  };
}

/**
 * An image goes on showing its old picture until the new one is there.
 * @param {HTMLImageElement} image
 * @param {string} path
 * @param {Query} query
 * @param {Pair} size
 * @param {Pair} room In pixels.
 */
function load(image, path, query, [width, height], [across, down]) {
  const scale = Math.min(across / width, down / height) * devicePixelRatio;
  const url = address(path, { ...query, x: 0, y: 0, scale, width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  if (image.getAttribute("src") !== url) image.src = url;
}

/** @param {number} wanted A place in the grid. */
function focusOn(wanted) {
  const slot = Math.min(Math.max(wanted, 0), items.length - 1);
  const top = Math.floor(slot / grid.columns) * grid.height;
  const lowest = top + grid.height + 2 * MARGIN - gallery.clientHeight;
  gallery.scrollTop = Math.min(Math.max(gallery.scrollTop, lowest), top);
  current = items[slot];
  showInSight();
  [...tiles.querySelectorAll("button")].find((tile) => tile.tabIndex === 0)?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const page = Math.max(1, Math.floor(gallery.clientHeight / grid.height)) * grid.columns;
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -grid.columns, ArrowDown: grid.columns, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const step = steps[event.key];
  if (step === undefined) return;
  event.preventDefault();
  focusOn(items.indexOf(current) + step);
}

gallery.onkeydown = onKey;
gallery.onscroll = () => {
  isScrolling = true;
  showInSight();
  isScrolling = false;
};
part("search").onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  focusOn(0);
};
new ResizeObserver(show).observe(gallery);
onChange(show);
