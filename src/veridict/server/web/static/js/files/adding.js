// From a drop or a choice of files to the start of their review.

import { call, matterPath } from "../api.js";
import { refresh } from "../regions.js";
import { toast } from "../toasts.js";
import { counted, number } from "../wording.js";
import { agreed } from "./clashes.js";
import { refreshSoon } from "./following.js";
import { chosen, dropped } from "./gathering.js";
import { forgetLeftOut, showLeftOut } from "./left_out.js";
import { Sender, weightOf } from "./sending.js";

const element = (id) => document.getElementById(id);
const { mostMegabytes, mostFiles, standIn } = element("drop").dataset;
const limits = { megabytes: Number(mostMegabytes), files: Number(mostFiles) };
const sender = new Sender(limits, standIn, { progress: showProgress, leftOut: showLeftOut, stored });

let running = null;
let arriving = 0;
let turn = Promise.resolve();

/** Drops are placed one after another, since each may ask a question. */
function add(gathering) {
  arriving++;
  if (!running) showCard("Listing the files…", "");
  turn = turn
    .then(async () => {
      const found = await gathering;
      if (!found.length) toast("There are no files in that.", { error: true });
      const uploads = found.length ? await agreed(found, sender.waiting) : [];
      sender.waiting = sender.waiting.concat(uploads);
    })
    .catch((error) => toast(`Those files were not added. ${error.message}`, { error: true }))
    .then(() => {
      arriving--;
      send();
    });
}

async function send() {
  if (running) return;
  running = new AbortController();
  try {
    showCard("Uploading", "", "running");
    showProgress(0);
    await sender.run(running.signal);
    if (sender.sent) await call("POST", `${matterPath}/analyses`);
    sender.sent = sender.sentBytes = 0;
    await refresh();
  } catch (error) {
    const cause = running.signal.aborted ? "" : error.message;
    const left = sender.waiting.length ? `${counted(sender.waiting.length, "file")} not sent.` : "All files were sent.";
    return showCard("The upload has stopped", `${cause} ${left} The review has not been started.`, "stopped");
  } finally {
    running = null;
  }
  if (sender.waiting.length) return send();
  element("sending").hidden = !arriving;
}

function stored(uploads) {
  forgetLeftOut(uploads.filter(({ standsIn }) => !standsIn).map(({ path }) => path));
  refreshSoon();
}

function stop() {
  if (running) return running.abort();
  for (const { path, standsIn } of sender.waiting) if (!standsIn) showLeftOut(path, "The upload was stopped.");
  Object.assign(sender, { waiting: [], sent: 0, sentBytes: 0 });
  element("sending").hidden = true;
  refresh();
}

function showCard(title, detail, state) {
  element("sending").hidden = false;
  element("sending-title").textContent = title;
  element("sending-detail").textContent = detail;
  element("sending-again").hidden = state !== "stopped";
  element("sending-stop").hidden = !state;
  element("sending-stop").textContent = state === "stopped" ? "Leave them out" : "Stop uploading";
  element("sending-bar").hidden = state === "stopped";
  element("sending-bar").removeAttribute("value");
}

function showProgress(bytesOnTheWay) {
  const { sent, sentBytes, waiting } = sender;
  const done = `${number(sent)} of ${counted(sent + waiting.length, "file")} sent`;
  element("sending-detail").textContent = `${done}. Keep this page open until the review starts.`;
  element("sending-bar").value = (sentBytes + bytesOnTheWay) / (sentBytes + weightOf(waiting) || 1);
}

for (const kind of ["folder", "files"]) {
  const input = element(`${kind}-input`);
  element(`choose-${kind}`).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    add(chosen(input));
    input.value = ""; // Or choosing the same folder again would be no change.
  });
}
element("sending-again").addEventListener("click", send);
element("sending-stop").addEventListener("click", stop);

// The whole page takes a drop, since a browser would otherwise leave it to show the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") add(dropped(event.dataTransfer));
  });
}

// A file of a stopped upload is named on this page alone, so that too is worth a warning.
addEventListener("beforeunload", (event) => {
  if (!element("sending").hidden || !element("left-out").hidden) event.preventDefault();
});
