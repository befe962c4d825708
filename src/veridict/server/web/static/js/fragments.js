// HTML that the server has rendered. Nothing else may turn a string into elements.

import { request } from "./api.js";
import { make } from "./elements.js";

const rules = { createHTML: (html) => html };
const policy = window.trustedTypes?.createPolicy("fragments", rules) ?? rules;
const loading = new WeakMap();

export async function fetchFragment(url, signal) {
  const response = await request(url, { signal });
  const template = document.createElement("template");
  template.innerHTML = policy.createHTML(await response.text());
  return template.content;
}

/** Tells the modules that dress new elements. */
export function announce(element) {
  element.dispatchEvent(new CustomEvent("rendered", { bubbles: true }));
}

/** What the reader had unfolded in `old` is unfolded in the rendering that replaces it. */
export function keepUnfolded(old, fresh) {
  for (const { id } of old.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${CSS.escape(id)}`)?.setAttribute("open", "");
  }
}

export function errorNotice(message) {
  const notice = make("p", { className: "notice error" }, message);
  notice.setAttribute("role", "alert");
  return notice;
}

/** Fills the container. False if that failed, which it then shows, or if a later load overtook it. */
export async function load(container, url) {
  loading.get(container)?.abort();
  const own = new AbortController();
  loading.set(container, own);
  container.setAttribute("aria-busy", "true");
  const fragment = await fetchFragment(url, own.signal).catch((error) => error);
  if (own.signal.aborted) return false;
  container.removeAttribute("aria-busy");
  const failed = fragment instanceof Error;
  container.replaceChildren(failed ? errorNotice(fragment.message) : fragment);
  announce(container);
  return !failed;
}
