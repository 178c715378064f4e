// The preview's page. The server holds the layout's one state and draws every picture. Each module here shows one
// part of that state whenever `store.js` tells of a change, and sends the user's edits through `commands.js`.

import "./card_panel.js";
import "./download.js";
import "./gallery.js";
import "./header.js";
import "./navigation.js";
import "./panel.js";
import "./problems.js";
import "./stage.js";

import { icon } from "./dom.js";
import { followState } from "./server.js";

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.icon) button.prepend(icon(button.dataset.icon));
}
followState();
