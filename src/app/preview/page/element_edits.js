// The edits to the selected element that both the picture and the panel offer.

import { moved } from "./boxes.js";
import { edit } from "./commands.js";
import { selectedElement } from "./details.js";
import { faceName, look, view } from "./store.js";

/** @import { Arrangement, Edges, FaceElement } from "./types.js" */

/** A move that is still waiting for its turn, which further ones are added to. @type {{id: string, by: Edges} | null} */
let unsent = null;

/**
 * Moves the edges of `element`. Its box follows at once, and the picture when the server has drawn it.
 * @param {FaceElement} element
 * @param {Edges} by
 */
export async function reshape({ id, handle }, by) {
  const face = faceName();
  if (!face || !handle || by.every((step) => step === 0)) return;
  handle.area = moved(handle.area, by);
  if (unsent?.id === id) {
    unsent.by = moved(unsent.by, by);
    return;
  }

  const move = (unsent = { id, by });
  await edit(() => {
    if (unsent === move) unsent = null;
    return { do: "reshape", face, ...move };
  });
}

/** @param {Arrangement} how */
export function arrange(how) {
  const [face, element] = [faceName(), selectedElement()];
  if (!face || !element) return;
  unsent = null;
  look({ selected: element.id });
  // An edit before this one may yet move the element in its list, and the selection then follows it.
  edit(() => {
    const id = view.selected;
    if (how === "delete") look({ selected: null });
    return id ? { do: "arrange", face, id, how } : null;
  });
}

/** @param {string} kind */
export function add(kind) {
  const face = faceName();
  if (face) edit(() => ({ do: "add", face, kind }));
}
