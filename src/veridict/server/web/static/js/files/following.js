// Keeps the list of files in step with the review, and stops the review.

import { call } from "../api.js";
import { attempt } from "../forms.js";
import { onEvent } from "../live.js";
import { refresh } from "../regions.js";

const LEAST_PAUSE_MS = 500;
// Listing a room costs the server time for each file, which the review needs more.
const PAUSE_MS_A_FILE = 1.5;

let due = null;

export function refreshSoon() {
  const files = Number(document.getElementById("shelves").dataset.files);
  due ??= setTimeout(() => {
    due = null;
    refresh();
  }, LEAST_PAUSE_MS + files * PAUSE_MS_A_FILE);
}

onEvent(({ type }) => {
  if (type === "document_complete" || type === "decomposition_complete") refreshSoon();
});

async function stop(analyses) {
  for (const id of analyses) {
    await call("POST", `/analysis/${id}/cancel`).catch((error) => {
      if (error.fault?.code !== "conflict") throw error; // It has ended by itself.
    });
  }
  await refresh();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-stops]");
  if (button) attempt(button, () => stop(button.dataset.stops.split(" ")));
});
