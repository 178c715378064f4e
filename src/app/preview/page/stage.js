// The opened piece or page: panning and zooming it, and handing the pointer and the keys to its tool.

import { boardTool } from "./board_tool.js";
import { camera, millimetres, pan, pointAt, showWhole, startDrawing, zoom } from "./camera.js";
import { button, part } from "./dom.js";
import { elementTool } from "./element_tool.js";
import { ARROWS, overlay, pen, readOut } from "./overlay.js";
import { drawPicture, renewPicture, subject } from "./picture.js";
import { changed, component, link, onChange, opened, view } from "./store.js";

/** @import { Drag, Tool } from "./overlay.js" */
/** @import { Pair } from "./types.js" */

const ZOOM_STEP = 1.4;

/** How many pixels an arrow key pans by. */
const PAN_STEP = 60;

const stage = part("stage");

/** @type {Drag | null} */
let drag = null;
let shownSubject = "";

/** @returns {Tool | null} */
function tool() {
  const shown = component();
  return shown && (shown.board ? boardTool : elementTool);
}

function show() {
  stage.hidden = part("zoom").hidden = opened() === null;
  overlay.inert = (link.state?.failure.length ?? 0) > 0;
  const shown = subject();
  if (!shown) {
    shownSubject = "";
    return;
  }

  if (shownSubject !== `${view.subject}.`) {
    shownSubject = `${view.subject}.`;
    camera.isWhole = true;
    readOut("");
  }
  fitCanvases();
  if (camera.isWhole) showWhole(shown.area);
  overlay.dataset.camera = `${camera.x} ${camera.y} ${camera.scale}`;
  drawPicture();
  drawOverlay();
  renewPicture();
}

function fitCanvases() {
  Object.assign(camera, { width: stage.clientWidth, height: stage.clientHeight });
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  for (const canvas of stage.querySelectorAll("canvas")) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }
}

function drawOverlay() {
  startDrawing(pen);
  tool()?.draw();
}

/** @param {MouseEvent} event @returns {Pair} */
function pixelOf(event) {
  const { left, top } = overlay.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** A drag that keeps the point `held` under the pointer. @param {Pair} held @returns {Drag} */
function panning(held) {
  overlay.style.cursor = "grabbing";
  return {
    move([x, y]) {
      pan([held[0] - x, held[1] - y]);
      changed();
    },
    end() {},
    cancel() {},
  };
}

/** @param {"end" | "cancel"} how */
function stopDragging(how) {
  drag?.[how]();
  drag = null;
  drawOverlay();
}

/** @param {number} factor @param {Pair} [pixel] */
function zoomBy(factor, pixel) {
  zoom(factor, pixel);
  changed();
}

function zoomToWhole() {
  camera.isWhole = true;
  changed();
}

/** @param {KeyboardEvent} event @returns {boolean} */
function obeyKey(event) {
  if (drag) {
    if (event.key === "Escape") stopDragging("cancel");
    return event.key === "Escape";
  }
  if (tool()?.key(event)) return true;
  if (event.ctrlKey || event.metaKey || event.altKey) return false;

  const arrow = ARROWS[event.key];
  if (arrow) pan([millimetres(arrow[0] * PAN_STEP), millimetres(arrow[1] * PAN_STEP)]);
  else if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
  else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
  else if (event.key === "0") zoomToWhole();
  else return false;
  return true;
}

overlay.onpointerdown = (event) => {
  if (drag) return;
  const point = pointAt(pixelOf(event));
  overlay.focus({ preventScroll: true, focusVisible: false });
  overlay.setPointerCapture(event.pointerId);
  drag = (event.button === 0 ? tool()?.press(point, event) : null) ?? panning(point);
  drawOverlay();
};
overlay.onpointermove = (event) => {
  const point = pointAt(pixelOf(event));
  if (drag) drag.move(point, event);
  else overlay.style.cursor = tool()?.hover(point) ?? "grab";
  drawOverlay();
};
overlay.onpointerup = () => stopDragging("end");
overlay.onpointercancel = () => stopDragging("cancel");
overlay.onpointerleave = () => {
  tool()?.hover(null);
  drawOverlay();
};
overlay.ondblclick = (event) => tool()?.doubleClick?.(pointAt(pixelOf(event)));
overlay.oncontextmenu = (event) => event.preventDefault();
overlay.onwheel = (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), pixelOf(event));
};
overlay.onkeydown = (event) => {
  if (!obeyKey(event)) return;
  event.preventDefault();
  changed();
};

button("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
button("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
button("zoom-whole").onclick = zoomToWhole;
new ResizeObserver(changed).observe(stage);
onChange(show);
