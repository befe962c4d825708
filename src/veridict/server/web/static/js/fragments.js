// HTML that the server has rendered. Nothing else may turn a string into elements.

import { request } from "./api.js";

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

export function errorNotice(message) {
  const notice = document.createElement("p");
  notice.className = "notice error";
  notice.setAttribute("role", "alert");
  notice.textContent = message;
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
