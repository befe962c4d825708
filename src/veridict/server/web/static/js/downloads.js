// <a data-download href="/api/v1/…"> saves that file without leaving the page.
//
// The API answers "not ready" until the review holds every decision made before the request, so
// this waits and asks again. The value of data-download, if it has one, names the file meanwhile.

import { request } from "./api.js";
import { make, plainButton } from "./elements.js";
import { pause } from "./pause.js";
import { toast } from "./toasts.js";

const PAUSE_MS = { not_ready: 1500, rate_limited: 10000 };
const PATIENCE_MS = 15 * 60 * 1000;
const URL_KEPT_MS = 60000;
const MEGABYTE = 1e6;

const pending = new Set();

/** Like request, but it outlasts a review that is being brought up to date. */
export async function whenReady(url, { signal, onWait } = {}) {
  const until = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await request(url, { signal });
    } catch (error) {
      const ms = PAUSE_MS[error.fault?.code];
      if (!ms || Date.now() > until) throw error;
      onWait?.();
      await pause(ms, signal);
    }
  }
}

async function download(link) {
  const url = link.href;
  if (pending.has(url)) return;
  pending.add(url);
  link.ariaBusy = "true";
  const what = link.dataset.download || "the download";
  const stop = new AbortController();
  const status = preparing(what, () => stop.abort());
  try {
    const onWait = () => status.detail("The review is taking in the latest changes.");
    const response = await whenReady(url, { signal: stop.signal, onWait });
    save(await received(response, status.detail), nameOf(response));
  } catch (error) {
    const why = error.fault ? error.message : "The connection was lost. Try again.";
    if (!stop.signal.aborted) toast(`Could not prepare ${what}. ${why}`, { error: true });
  } finally {
    pending.delete(url);
    link.ariaBusy = null;
    status.end();
  }
}

/** In the corner, since the link's own part of the page may be rendered again meanwhile. */
function preparing(what, cancel) {
  const detail = make("span", { ariaLive: "off" });
  const words = make("span", {}, `Preparing ${what}… `, detail);
  const box = make("div", { className: "toast" }, words, plainButton("Cancel", cancel));
  document.getElementById("toasts").append(box);
  return { detail: (text) => (detail.textContent = text), end: () => box.remove() };
}

function received(response, tell) {
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes >= MEGABYTE) tell(`${Math.floor(bytes / MEGABYTE)} MB so far.`);
      controller.enqueue(chunk);
    },
  });
  // A blob has this page's origin, so a report must not keep a type that a browser would run.
  const headers = { "Content-Type": "application/octet-stream" };
  return new Response(response.body.pipeThrough(counter), { headers }).blob();
}

function nameOf(response) {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(response.headers.get("Content-Disposition"));
  return decodeURIComponent(encoded?.[1] ?? new URL(response.url).pathname.split("/").pop());
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_KEPT_MS);
}

function onPress(event) {
  const link = event.target.closest("a[data-download]");
  if (!link || event.button > 1) return;
  event.preventDefault();
  download(link);
}

document.addEventListener("click", onPress);
document.addEventListener("auxclick", onPress);
addEventListener("beforeunload", (event) => pending.size && event.preventDefault());
