// Downloading what is shown: for home, for a shop, or only what has changed since an earlier PDF.

import { allDone } from "./commands.js";
import { finishTyping } from "./controls.js";
import { shop } from "./details.js";
import { shopOption } from "./details.js";
import { button, find, make, optionsIn, part, write } from "./dom.js";
import { explanation, problemList } from "./messages.js";
import { paperUse } from "./navigation.js";
import { address, post } from "./server.js";
import { onChange, scene } from "./store.js";

/** @import { Query } from "./server.js" */
/** @import { Prepared } from "./types.js" */

const dialog = find("downloads", HTMLDialogElement);
const shops = find("shop", HTMLSelectElement);
const earlierPdf = find("earlier-pdf", HTMLInputElement);
const outcome = part("download-outcome");
const showShops = optionsIn(shops);

let isPreparing = false;

function show() {
  const shown = scene();
  if (!shown) return;
  write(part("home-facts"), `${paperUse(shown)}, just as they are shown`);
  showShops(shown.shops.map(shopOption));
}

async function open() {
  finishTyping();
  if (!(await allDone())) return;
  const usual = shop() || scene()?.print.find(({ key }) => key === "for")?.value;
  if (scene()?.shops.some(({ name }) => name === usual)) shops.value = usual ?? "";
  outcome.replaceChildren();
  dialog.showModal();
}

/**
 * @param {Query} query
 * @param {object} content
 */
async function download(query, content = {}) {
  if (isPreparing) return;
  isPreparing = true;
  outcome.replaceChildren(make("p", {}, "Building…"));
  try {
    /** @type {Prepared} */
    const { file, lines, warnings } = await post(address("/download", query), content);
    const said = file ? [`Downloaded ${file}.`, ...lines] : lines;
    if (file) make("a", { href: address("/prepared", { file }), download: file }).click();
    outcome.replaceChildren(...said.map((line) => make("p", {}, line)), problemList(warnings));
  } catch (error) {
    outcome.replaceChildren(make("p", {}, "Nothing was downloaded."), explanation(error));
  }
  isPreparing = false;
}

button("download").onclick = open;
button("download-home").onclick = () => download({});
button("download-shop").onclick = () => download({ shop: shops.value });
button("download-since").onclick = () => earlierPdf.click();
earlierPdf.onchange = async () => {
  const file = earlierPdf.files?.[0];
  if (file) await download({ file: file.name }, file);
  earlierPdf.value = "";
};
onChange(show);
