// The two places where a view's state can live: the browser's storage, and the address.
import { encodeLink, isLink } from "../link/codec";
import { messageOf, notify } from "./notices";
import { linked, view } from "./router";
import { load, store } from "./storage";
import type { Keeper, LazyName } from "./view";

export function storageKeeper(name: LazyName): Keeper {
  return { name, fromLink: false, load: () => load(name), save: (state) => store(name, state) };
}

/** Until `signal` aborts, the address holds the view's state whenever the view is showing. */
export function addressKeeper(name: LazyName, link: { state: unknown; id: string }, signal: AbortSignal): Keeper {
  let { state } = link;

  async function writeAddress(): Promise<void> {
    const [written, address] = [state, location.hash];
    const fragment = await encodeLink({ view: name, state });
    const isCurrent = written === state && address === location.hash && linked.value[name] === link;
    if (isCurrent && view.value === name) history.replaceState({ ...history.state, link: link.id }, "", fragment);
  }
  const update = (): void => void writeAddress().catch((error) => notify(messageOf(error)));

  // The view's tab leads to its bare address, where a reload would open the user's own draft instead.
  // Back may lead to an address from before the latest edits.
  const isOurs = (): boolean => !isLink(location.hash) || history.state?.link === link.id;
  addEventListener("hashchange", () => view.value === name && isOurs() && update(), { signal });
  return {
    name,
    fromLink: true,
    load: () => state,
    save(next) {
      state = next;
      update();
      return true;
    },
  };
}
