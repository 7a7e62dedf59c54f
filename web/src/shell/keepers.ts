// The two places where a view's state can live: the browser's storage, and the tab that opened a link.
import type { OpenedLink } from "./router";
import { load, store } from "./storage";
import { recall, remember } from "./tab-memory";
import type { Keeper, LazyName } from "./view";

export function storageKeeper(name: LazyName): Keeper {
  return { name, fromLink: false, load: () => load(name), save: (state) => store(name, state) };
}

/** Edits stay out of the address, which the browser's history keeps and the user may pass on. */
export function linkKeeper(name: LazyName, link: OpenedLink): Keeper {
  const key = `${name}${link.id}.draft`;
  let state = recall(key) ?? link.state;
  return {
    name,
    fromLink: true,
    given: link.state,
    load: () => state,
    save(next) {
      state = next;
      remember(key, state);
      return true;
    },
  };
}
