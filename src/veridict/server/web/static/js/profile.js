// Changes the deal's profile without undoing what a colleague saves at the same moment.

import { call, matterPath } from "./api.js";

const DEAL = `${matterPath}/deal`;
const MOST_TRIES = 5;

/** `change` makes the new profile from the stored one, or from null. Gives the one replaced. */
export async function changeProfile(change) {
  for (let tries = 1; ; tries++) {
    const { profile, version } = await call("GET", DEAL);
    try {
      await call("PUT", `${DEAL}?version=${version}`, change(profile));
      return profile;
    } catch (error) {
      if (error.status !== 409 || tries === MOST_TRIES) throw error;
    }
  }
}
