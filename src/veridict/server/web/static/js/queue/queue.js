// The review queue. The panel makes the decisions; this chooses which panel is open.

import { discuss } from "../discussion.js";
import { decide, openPanel, undo } from "../panel.js";
import { bindKeys } from "./keys.js";
import { Worklist } from "./worklist.js";

const EVENTS = ["cell_changed", "discussion_changed", "job_queued", "report_ready", "job_failed", "job_cancelled"];

const worklist = new Worklist(openPanel, EVENTS);

/** As `key_of` on the server spells it. */
const keyOf = ({ topic, family_id, document_id, key }) => [topic, family_id, document_id, null, key].join(":");

/** A document's cell and the term in force above it are one point. */
function pointOf(key) {
  const [topic, family, document, , ...rest] = key.split(":");
  return [topic === "cell" ? "in_force" : topic, family, topic === "family" && document, ...rest].join();
}

const onceSeen = (act) => () => worklist.seen && act();

async function rule(ruling) {
  const release = worklist.hold();
  await decide(ruling).finally(release);
}

bindKeys(worklist, {
  c: onceSeen(() => rule("confirm")),
  d: onceSeen(() => rule("dismiss")),
  e: onceSeen(() => decide("correct")),
  m: onceSeen(() => discuss("comment")),
  a: onceSeen(() => discuss("assign")),
  r: onceSeen(() => discuss("raise")),
  u: undo,
});

document.addEventListener("decided", async ({ detail: { ruling, subject } }) => {
  const key = keyOf(subject);
  const isCurrent = worklist.current && pointOf(worklist.current) === pointOf(key);
  if (ruling === "withdraw" && (await worklist.goTo(key))) return;
  if (isCurrent) worklist.moveOn();
  else worklist.refresh();
});
