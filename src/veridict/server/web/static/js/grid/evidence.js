// The panel follows the selected cell, and the selection follows a link within the panel.

import { matterPath } from "../api.js";
import { closeDock } from "../dock.js";
import { openPanel } from "../panel.js";
import { opened, setOpened } from "./address.js";
import { headingOf, reveal, select, selection, table } from "./cursor.js";

const FOLLOW_MS = 120;
const PANEL = /\/panel\/families\/(\w+)(?:\/(?:cells|columns)\/(\w+))?/;

const panel = document.getElementById("dock-panel");
let following = null;
let asked = null;

export const isPanelOpen = () => !panel.hidden;

function open(family, { key, nature } = {}, issue = "") {
  const contract = `${matterPath}/panel/families/${encodeURIComponent(family)}`;
  const about = (fields) => `${matterPath}/panel?${new URLSearchParams({ ...fields, family_id: family })}`;
  const urls = {
    provision: `${contract}/cells/${key}`,
    own: `${contract}/columns/${key}`,
    action: about({ topic: "action" }),
    flag: issue && about({ topic: "flag", key: issue }),
  };
  openPanel((asked = urls[nature] || contract));
}

function stopFollowing() {
  clearTimeout(following);
  following = null;
}

export function openSelected() {
  stopFollowing();
  const { family, heading, cell } = selection() ?? {};
  if (!family) return;
  setOpened(heading.cellIndex ? `${family}/${heading.dataset.key}` : family);
  open(family, cell.matches(".file") ? {} : heading.dataset, cell.dataset.issue);
}

/** After a pause, so that a key held down does not open every cell on its way. */
export function follow() {
  stopFollowing();
  if (isPanelOpen()) following = setTimeout(openSelected, FOLLOW_MS);
}

/** Opens what the address names, even if the filters leave its row out. */
export function openNamed() {
  const [family, key = "contract"] = opened()?.split("/") ?? [];
  if (!family) return closeDock();
  select(family, key);
  table()?.focus({ preventScroll: true });
  if (selection()) openSelected();
  else open(family, headingOf(key)?.dataset);
  reveal();
}

// A decision's key must never reach the panel of the cell that was just left.
document.addEventListener("keydown", ({ key }) => {
  if (following && /^[a-z]$/i.test(key)) openSelected();
});

document.addEventListener("panel-opened", ({ detail: { url, subject } }) => {
  if (url === asked || following) return;
  asked = null;
  const [, family = subject?.family_id, column] = url.match(PANEL) ?? [];
  const key = column ?? { action: "action", flag: "flag", cell: subject?.key, in_force: subject?.key }[subject?.topic];
  if (!family) return;
  select(family, headingOf(key) ? key : "contract");
  setOpened(key ? `${family}/${key}` : family);
  reveal();
});

document.addEventListener("dock-closed", () => {
  stopFollowing();
  setOpened(null);
});

// The dock changes the width of the grid, and of its columns.
new ResizeObserver(() => reveal()).observe(document.getElementById("main"));
