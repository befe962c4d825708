// The list in #worklist, of which the server renders one part at a time.

import { announce, fetchFragment } from "../fragments.js";

const root = () => document.getElementById("worklist");
const scroller = () => root().querySelector(".worklist-items");

export const lines = () => [...root().querySelectorAll("li[data-key]")];
export const lineOf = (key) => lines().find((line) => line.dataset.key === key);

/** The server's {offset, at, before, after, onward}. */
export const place = () => root().dataset;

/** Whether the list has lines, but none of them needs the user. */
export const isFinished = () => Boolean(root().querySelector("[data-finished]"));

export function addressOf(key, offset = place().offset) {
  const url = new URL(location.href);
  for (const [name, value] of [["offset", offset], ["at", key]]) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

/** The part that holds the item with this key. */
export async function fetchListing(key, offset) {
  return (await fetchFragment(addressOf(key, offset))).getElementById("worklist");
}

/** The part around this item, unless the item has moved far away: then the part that is shown. */
export async function fetchAround(key) {
  const fresh = await fetchListing(key);
  const line = lineOf(key);
  if (!line || fresh.dataset.offset === place().offset) return fresh;
  const all = lines();
  const beside = [-1, 1].map((by) => all[all.indexOf(line) + by]?.dataset.key);
  const isNear = [...fresh.querySelectorAll("li[data-key]")].some(({ dataset }) => beside.includes(dataset.key));
  return isNear ? fresh : fetchListing(null);
}

/** Shows `fresh`. The line `kept` stays where it is, even if it has left the list or fallen in it. */
export function replaceListing(fresh, kept) {
  const [old, before] = [root(), lines()];
  const [top, scrolled] = [kept?.getBoundingClientRect().top, scroller()?.scrollTop ?? 0];
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  old.replaceWith(fresh);
  const line = kept && (lineOf(kept.dataset.key) ?? putBack(kept, before));
  if (line) keepAhead(line, before.slice(before.indexOf(kept) + 1));
  if (scroller()) scroller().scrollTop = scrolled;
  if (line?.isConnected) scroller().scrollTop += line.getBoundingClientRect().top - top;
  if (focused) (document.getElementById(focused.id) ?? line?.firstElementChild)?.focus({ preventScroll: true });
  announce(fresh);
}

/** Or the next step would pass over points that were still to come. */
function keepAhead(line, followers) {
  const keys = new Set(followers.map(({ dataset }) => dataset.key));
  const all = lines();
  all.slice(0, Math.max(all.indexOf(line), 0)).find(({ dataset }) => keys.has(dataset.key))?.before(line);
}

function putBack(line, before) {
  const earlier = before.slice(0, before.indexOf(line)).map((each) => lineOf(each.dataset.key));
  const neighbour = earlier.findLast(Boolean) ?? root().querySelector(".worklist-group");
  line.classList.add("has-left");
  if (neighbour) neighbour.after(line);
  else root().querySelector("ol")?.append(line);
  return line;
}
