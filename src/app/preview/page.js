// The server draws every picture and knows all geometry. This page moves pictures about, and keeps the
// list of unsaved changes.
const $ = (id) => document.getElementById(id);
const canvas = $("table"), pen = canvas.getContext("2d");
const COLORS = ["#f0ead0", "#ebc552", "#cd7f52", "#d9534a", "#9a6cc0", "#8fc1e8", "#7fae6a", "#9aa1ad"];

let state = { version: 0 }, chosen = null, hovered = null;
let changes = JSON.parse(sessionStorage.changes ?? "[]");
const selection = new Map();
// The table's point at the top left in millimetres, and pixels to a millimetre.
let camera = null;
// A coarse picture of the whole view shows while the sharp one of the window is on its way.
let coarse = null, sharp = null;

const views = () => state.scene?.views ?? [];
const identity = (view) => `${view.kind} ${view.name}`;
const index = () => Math.max(0, views().findIndex((view) => identity(view) === chosen));
const view = () => views()[index()];
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Runs `work` once more after a run in progress, however often it is asked for meanwhile.
function latest(work) {
  let running = false, wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    for (running = true; wanted; ) {
      wanted = false;
      await work().catch((error) => ($("status").textContent = error.message));
    }
    running = false;
  };
}

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(path, body ? post : {});
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

async function picture(x, y, scale, width, height) {
  const query = new URLSearchParams({ view: index(), x, y, scale, width: Math.ceil(width), height: Math.ceil(height) });
  const of = { view: identity(view()), version: state.version };
  return { x, y, scale, ...of, image: await createImageBitmap(await (await ask(`/picture?${query}`)).blob()) };
}

const refresh = latest(async () => {
  if (!view() || !camera) return;
  sharp = await picture(camera.x, camera.y, camera.scale * devicePixelRatio, canvas.width, canvas.height);
  paint();
  document.body.dataset.shown = sharp.version;
  refreshCoarse();
});

const refreshCoarse = latest(async () => {
  if (coarse?.view === identity(view()) && coarse.version === state.version) return;
  // Once the sharp picture has had its turn. A long deck's would be too small to be worth it.
  await new Promise((done) => setTimeout(done, 400));
  const [width, height] = view().size, scale = 900 / Math.max(width, height);
  if (height < width * 3) coarse = await picture(0, 0, scale, width * scale, height * scale);
});

function paint() {
  pen.reset();
  if (!view() || !camera) return;
  const zoom = camera.scale * devicePixelRatio;
  pen.setTransform(zoom, 0, 0, zoom, -camera.x * zoom, -camera.y * zoom);
  for (const layer of [coarse, sharp].filter((layer) => layer?.view === identity(view()))) {
    const box = [layer.x, layer.y, layer.image.width / layer.scale, layer.image.height / layer.scale];
    pen.clearRect(...box);
    pen.drawImage(layer.image, ...box);
  }
  pen.lineWidth = 1.5 / camera.scale;
  if ($("seams").checked && view().seams.length > 1) view().seams.forEach(paintSeam);
  pen.setLineDash([]);
  pen.lineWidth = 2.5 / camera.scale;
  pen.strokeStyle = "#1f6fd0";
  pen.fillStyle = "#1f6fd055";
  for (const cell of selection.values()) pen.fill(new Path2D(cell.outline));
  for (const cell of [...selection.values(), hovered].filter(Boolean)) pen.stroke(new Path2D(cell.outline));
}

function paintSeam({ name, rings }) {
  pen.strokeStyle = pen.fillStyle = "#d42a6b";
  pen.setLineDash([6 / camera.scale, 4 / camera.scale]);
  pen.stroke(new Path2D(rings.map((ring) => `M${ring.join("L")}Z`).join("")));
  const [xs, ys] = [0, 1].map((axis) => rings.flat().map((corner) => corner[axis]));
  if ((Math.max(...xs) - Math.min(...xs)) * camera.scale < 70) return;
  pen.save();
  pen.translate(Math.min(...xs), Math.min(...ys));
  pen.scale(1 / camera.scale, 1 / camera.scale);
  pen.font = "bold 11px system-ui, sans-serif";
  pen.fillRect(0, 0, pen.measureText(name).width + 10, 17);
  pen.fillStyle = "white";
  pen.fillText(name, 5, 12.5);
  pen.restore();
}

function move(to) {
  camera = to;
  paint();
  refresh();
}

function showWhole() {
  if (!view()) return;
  const [width, height] = view().size, [across, down] = [canvas.clientWidth, canvas.clientHeight];
  const isLong = view().kind !== "board" && height > width * 1.5;
  const scale = Math.min((across - 64) / width, isLong ? Infinity : (down - 64) / height, 12);
  move({ scale, x: (width - across / scale) / 2, y: isLong ? -32 / scale : (height - down / scale) / 2, isWhole: true });
}

function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  if (!camera) return;
  const scale = Math.min(100, Math.max(0.002, camera.scale * factor)), shift = 1 / camera.scale - 1 / scale;
  move({ scale, x: camera.x + x * shift, y: camera.y + y * shift });
}

async function cellAt({ offsetX, offsetY }) {
  if (!view()?.has_cells) return null;
  const query = new URLSearchParams({ view: index(), x: camera.x + offsetX / camera.scale, y: camera.y + offsetY / camera.scale });
  return (await ask(`/cell?${query}`)).json();
}

let pointer = null, drag = null;
const hover = latest(async () => {
  hovered = pointer && (await cellAt(pointer));
  $("hover").hidden = !hovered;
  if (hovered) $("hover").textContent = `${hovered.label} · row ${hovered.row}, column ${hovered.column}`;
  paint();
});

canvas.onpointerdown = (event) => {
  drag = camera && { x: event.clientX, y: event.clientY, camera, hasMoved: false };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  pointer = { offsetX: event.offsetX, offsetY: event.offsetY };
  if (!drag) return hover();
  const [right, down] = [event.clientX - drag.x, event.clientY - drag.y], { x, y, scale } = drag.camera;
  if ((drag.hasMoved ||= Math.hypot(right, down) > 4)) move({ scale, x: x - right / scale, y: y - down / scale });
};
canvas.onpointerup = async (event) => {
  const isClick = drag && !drag.hasMoved;
  drag = null;
  if (!isClick) return;
  const cell = await cellAt(event), key = cell && `${cell.row} ${cell.column}`;
  if (!cell) selection.clear();
  else if (!selection.delete(key)) selection.set(key, cell);
  showTools();
};
canvas.onpointerleave = () => ((pointer = null), hover());
canvas.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event.offsetX, event.offsetY);
};

const send = latest(() => ask("/changes", changes));

function change(next) {
  sessionStorage.changes = JSON.stringify((changes = next));
  selection.clear();
  showTools();
  send();
}

function fill(key, value) {
  const cells = [...selection.values()].map((cell) => [cell.row, cell.column]);
  change([...changes, { board: view().name, key, value, cells }]);
}

async function save() {
  if ($("save").disabled) return;
  try {
    await ask("/save", changes);
    change([]);
    $("status").textContent = "Saved";
  } catch (error) {
    showError(error.message);
  }
}

/** Renews the layout's data files, and says which rows have changed. */
async function pull() {
  $("status").textContent = "Pulling…";
  try {
    const lines = await (await ask("/pull", {})).json();
    $("status").textContent = lines.join(" ");
  } catch (error) {
    $("status").textContent = "";
    showError(error.message);
  }
}

function showError(message) {
  $("error").hidden = !message;
  $("error").textContent = message;
}

function showTools() {
  $("undo").disabled = !changes.length;
  $("save").disabled = !changes.length || !state.can_save;
  $("status").textContent = !changes.length ? "" : state.can_save ? "Unsaved changes" : "To save, copy this layout with punchboard init";
  $("brushes").disabled = !selection.size;
  $("selected").textContent = selection.size ? `${selection.size} selected` : "Click cells to select them.";
  paint();
}

function control({ key, value, unit }) {
  const input = make("input", { type: "number", id: key, value, min: unit ? 0.1 : 1, step: unit ? "any" : 1 });
  input.onchange = () => input.value && change([...changes, { board: view().name, key, value: input.value + unit }]);
  return make("label", {}, key[0].toUpperCase() + key.slice(1).replace("-", " ") + (unit && ` (${unit})`), input);
}

function show() {
  $("file").textContent = state.file;
  showError(state.error);
  const scene = state.scene;
  if (!scene) return;
  document.title = `${($("title").textContent = scene.title)} · Punchboard`;
  $("pull").hidden = !scene.can_pull;
  $("pull").onclick = pull;
  $("download").download = `${scene.stem}.pdf`;
  $("views").replaceChildren(...views().map((one) => {
    const onclick = () => ((chosen = identity(one)), selection.clear(), (camera = null), show(), showTools());
    return make("button", { onclick, ariaCurrent: one === view() }, one.name, make("small", {}, one.facts[2]));
  }));
  $("name").textContent = view().name;
  $("facts").replaceChildren(...view().facts.map((fact) => make("li", {}, fact)));
  $("sizing").hidden = !view().controls.length;
  $("painting").hidden = !view().has_cells;
  // Fields stay in place while they are the same ones, so that typing in them is not cut short.
  const fields = `${chosen} ${view().controls.map(({ key }) => key)}`;
  if ($("controls").dataset.fields !== fields) $("controls").replaceChildren(...view().controls.map(control));
  $("controls").dataset.fields = fields;
  for (const { key, value } of view().controls) if ($(key) !== document.activeElement) $(key).value = value;
  $("paper").replaceChildren(...[...new Set([scene.paper, ...scene.papers])].map((name) => make("option", {}, name)));
  const swatches = [...scene.colors.map(({ name, rgba }) => [name, `rgb(${rgba.slice(0, 3)})`]), ...COLORS.map((hex) => [hex, hex])];
  $("swatches").replaceChildren(...swatches.map(([name, color]) => {
    const button = make("button", { title: name, ariaLabel: name, onclick: () => fill("fill", name) });
    button.style.background = color;
    return button;
  }));
  $("style").replaceChildren(...["", ...scene.styles].map((name) => make("option", { value: name }, name || "Choose…")));
  $("style").parentElement.hidden = !scene.styles.length;
  showMessages($("warnings"), scene.warnings, "warning");
  showMessages($("notes"), scene.notes, "note");
  if (!camera || camera.isWhole) showWhole();
  else refresh();
}

/**
 * Lists messages under their count, or hides the list if there are none.
 * @param {HTMLElement} list
 * @param {string[]} messages
 * @param {string} noun
 */
function showMessages(list, messages, noun) {
  list.hidden = !messages.length;
  list.firstChild.textContent = `${messages.length} ${noun}${messages.length === 1 ? "" : "s"}`;
  list.lastChild.textContent = messages.join("\n\n");
}

const undo = () => (document.activeElement.blur(), change(changes.slice(0, -1)));
$("undo").onclick = undo;
$("save").onclick = save;
$("whole").onclick = showWhole;
$("in").onclick = () => zoom(1.5);
$("out").onclick = () => zoom(1 / 1.5);
$("seams").onchange = paint;
$("paper").onchange = () => change([...changes, { key: "paper", value: $("paper").value }]);
$("color").onchange = () => fill("fill", $("color").value);
$("style").onchange = () => $("style").value && fill("style", $("style").value);
onkeydown = (event) => {
  if (event.key === "Escape") selection.clear(), showTools();
  const action = (event.ctrlKey || event.metaKey) && { z: undo, s: save }[event.key];
  if (action) event.preventDefault(), action();
};
new ResizeObserver(() => {
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
  camera?.isWhole ? showWhole() : move(camera);
}).observe(canvas);

await send();
for (;;) {
  try {
    const next = await (await ask(`/state?after=${state.version}`)).json();
    if (next.version === state.version) continue;
    const isFirst = !state.version;
    state = next;
    show();
    if (isFirst) showTools();
  } catch {
    showError("The preview has stopped. Run punchboard preview again.");
    state.version = 0;
    await new Promise((done) => setTimeout(done, 1500));
  }
}
