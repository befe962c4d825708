// This tab's decisions, which outlast the page, so that they can be undone in turn.

import { matterPath } from "../api.js";

const NAME = `veridict-undo ${matterPath} ${document.body.dataset.user}`;
const MOST = 100;

const all = () => JSON.parse(sessionStorage.getItem(NAME)) ?? [];
const keep = (decisions) => sessionStorage.setItem(NAME, JSON.stringify(decisions.slice(-MOST)));

/** {number, url, said}, if there is one. `url` is its panel's. */
export const latest = () => all().at(-1);

export function remember(decision) {
  keep([...all(), decision]);
}

export function forget(number) {
  keep(all().filter((each) => each.number !== number));
}
