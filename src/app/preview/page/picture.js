// The server's picture of the opened piece or page. While the next one is on its way, the last is moved about.

import { camera, inSight, startDrawing } from "./camera.js";
import { face } from "./details.js";
import { find } from "./dom.js";
import { explanation, toast } from "./messages.js";
import { Refusal, address, ask, oneAtATime } from "./server.js";
import { component, faceName, link, opened, scene, view } from "./store.js";

/** @import { Query } from "./server.js" */
/** @import { Edges } from "./types.js" */
/** @typedef {{path: string, query: Query, area: Edges}} Subject What is shown, and all that it covers. */
/** @typedef {{url: string, of: string, version: number, area: Edges, image: ImageBitmap}} Layer */

/** The longer side of the coarse picture, in pixels. */
const COARSE_SIDE = 1000;

const canvas = find("picture", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** What is in sight, at the scale of the screen. @type {Layer | null} */
let sharp = null;
/** All of the subject, to fill what panning brings into sight. @type {Layer | null} */
let coarse = null;
/** Those who wait for a picture of the present state. @type {(() => void)[]} */
let waiting = [];

/** @returns {Subject | null} */
export function subject() {
  const [name, position] = [faceName(), opened()];
  if (position === null) return null;
  if (!name) return { path: "/page.png", query: { page: position }, area: [0, 0, ...(scene()?.pages[position].size ?? [1, 1])] };

  const isBoard = !!component()?.board;
  const [width, height] = (isBoard ? null : face()?.size) ?? component()?.size ?? [1, 1];
  const bleed = !isBoard && view.lines.includes("bleed") ? (face()?.bleed ?? 0) : 0;
  return { path: "/face.png", query: { ...name, has_bleed: bleed > 0 }, area: [-bleed, -bleed, width + bleed, height + bleed] };
}

/** Pictures of one component stand in for each other for a moment, which is calmer than a blank. */
const owner = () => component()?.name ?? "";

export function drawPicture() {
  startDrawing(pen);
  if (sharp?.of !== owner()) return;
  const isAlike = coarse?.url.split("&x=")[0] === sharp.url.split("&x=")[0] && coarse.version === sharp.version;
  for (const layer of coarse && isAlike ? [coarse, sharp] : [sharp]) {
    const [left, top, right, bottom] = layer.area;
    pen.clearRect(left, top, right - left, bottom - top);
    pen.drawImage(layer.image, left, top, right - left, bottom - top);
  }
}

/** Draws the picture as it is now with another `pen`, which counts in millimetres. @param {CanvasRenderingContext2D} other */
export function copyPicture(other) {
  if (!sharp) return;
  const [left, top, right, bottom] = sharp.area;
  other.drawImage(sharp.image, left, top, right - left, bottom - top);
}

/**
 * @param {Subject} shown
 * @param {Edges} area
 * @param {number} scale
 * @param {Layer | null} earlier It is given back if it is what is wanted.
 * @returns {Promise<Layer | null>}
 */
async function fetchLayer({ path, query }, [x, y, right, bottom], scale, earlier) {
  const [width, height] = [Math.ceil((right - x) * scale), Math.ceil((bottom - y) * scale)];
  const url = address(path, { ...query, x, y, scale, width, height });
  if (url === earlier?.url || !(width > 0 && height > 0)) return earlier;

  const facts = { url, of: owner(), version: link.state?.version ?? 0 };
  try {
    const image = await createImageBitmap(await (await ask(url)).blob());
    return { ...facts, image, area: [x, y, x + image.width / scale, y + image.height / scale] };
  } catch (error) {
    // A piece that has gone meanwhile is no news, but a damaged picture in it is.
    if (error instanceof Refusal && error.problems.some(({ place }) => place)) toast(explanation(error));
    return earlier;
  }
}

const renewCoarse = oneAtATime(async () => {
  const shown = subject();
  if (!shown || camera.isWhole) return;
  const [left, top, right, bottom] = shown.area;
  coarse = await fetchLayer(shown, shown.area, COARSE_SIDE / Math.max(right - left, bottom - top), coarse);
  drawPicture();
});

/** Fetches the picture of what is in sight, unless it is there already. */
export const renewPicture = oneAtATime(async () => {
  const [shown, served] = [subject(), waiting];
  waiting = [];
  if (shown) {
    // The picture starts on a whole pixel of the screen, so that it is not blurred.
    const scale = camera.scale * devicePixelRatio;
    const [sight, all] = [inSight(), shown.area];
    const start = (/** @type {0 | 1} */ axis) => sight[axis] + Math.max(0, Math.floor((all[axis] - sight[axis]) * scale)) / scale;
    sharp = await fetchLayer(shown, [start(0), start(1), Math.min(sight[2], all[2]), Math.min(sight[3], all[3])], scale, sharp);
    drawPicture();
    canvas.dataset.version = String(sharp?.version);
    renewCoarse();
  }
  for (const resolve of served) resolve();
});

/** Waits until the picture is that of the present state. @returns {Promise<void>} */
export function pictureRenewed() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    renewPicture();
  });
}
