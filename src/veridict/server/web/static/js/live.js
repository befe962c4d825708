// The matter's events, from the moment that the page was rendered, across dropped connections.

import { matterPath } from "./api.js";
import { untilSignedIn } from "./session.js";
import { toast } from "./toasts.js";

const SIGNED_OUT = 4401;
const GONE = 4404;
const LONGEST_WAIT_MS = 5000;

const listeners = [];
let last = Number(document.body.dataset.lastEvent);
let failures = 0;

export function onEvent(listener) {
  listeners.push(listener);
}

function connect() {
  const url = new URL(`/api/v1${matterPath}/events?after=${last}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url, "veridict");
  const offline = document.getElementById("offline");
  socket.addEventListener("open", () => {
    // What could not be fetched meanwhile is fetched now.
    if (failures) document.dispatchEvent(new Event("reconnected"));
    failures = 0;
    offline.hidden = true;
  });
  socket.addEventListener("message", ({ data }) => {
    const event = JSON.parse(data);
    last = event.sequence;
    for (const listener of listeners) listener(event);
  });
  socket.addEventListener("close", async ({ code }) => {
    if (code === GONE) return toast("This matter is gone, or you are no longer on it.", { error: true });
    // A browser is not told why a socket was refused, and the session may have ended meanwhile.
    if (code === SIGNED_OUT || failures) await untilSignedIn();
    offline.hidden = failures === 0;
    setTimeout(connect, Math.min(500 * 2 ** failures++, LONGEST_WAIT_MS));
  });
}

// By then every module of the page has added its listener.
if (document.body.dataset.matter) document.addEventListener("DOMContentLoaded", connect);
