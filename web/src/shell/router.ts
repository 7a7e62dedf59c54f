import { effect, signal } from "@preact/signals";
import { decodeLink, isLink } from "../link/codec";
import type { Scene } from "../messages/link";
import { currentId, openDraft, openScene } from "../play/drafts";
import { messageOf, notify } from "./notices";

export const views = { play: "Play", learn: "Learn", grade: "Grade", lab: "Lab" };
export type View = keyof typeof views;

export interface OpenedLink {
  fragment: string;
  /** The part that belongs to the view. */
  state: unknown;
  /** The entries that one visit to a link leaves in the history share this, so that Back among them undoes no edit. */
  id: string;
}

export const view = signal<View | undefined>(undefined);
/** A scene from `mayfly grade --open`. It shows in place of a view, and no draft keeps it. */
export const traced = signal<Scene | undefined>(undefined);
/** What follows the view's name in the address, as "ttl/2" in "#learn/ttl/2". */
export const path = signal("");
/** The link that a view is showing. The view's own draft waits until this is cleared. */
export const linked = signal<Partial<Record<View, OpenedLink>>>({});

export function openInPlayground(scene: Scene): void {
  openScene(scene);
  location.hash = "#play";
}

// The address that the page is showing. After Back or Forward it lags behind the browser's until "hashchange".
let followed = "";

/** Changes the history's entry for what is on show. If the user has left it, the entry is another view's, and stays. */
export function amendEntry(address: string, state: object = history.state): void {
  if (location.hash !== followed) return;
  if (address === followed && JSON.stringify(state) === JSON.stringify(history.state)) return;
  history.replaceState(state, "", address);
  followed = location.hash;
}

let chosenTab: string | undefined;

/** A view's tab returns to the link that the view was showing. Any other way there, such as Back, leads to the draft. */
export function chooseTab(name: string): void {
  chosenTab = name;
}

/** Notes Play's draft in the history's current entry, so that Back and Forward return to it. */
function markEntry(): void {
  const draft = currentId.value;
  if (view.value === "play") amendEntry(followed, { ...history.state, draft });
}

function returnToDraft({ state }: PopStateEvent): void {
  if (typeof state?.draft === "string" && state.draft !== currentId.peek()) openDraft(state.draft);
}

async function follow(): Promise<void> {
  const tab = chosenTab;
  chosenTab = undefined;
  followed = location.hash;
  if (isLink(location.hash)) return openLink(location.hash);
  traced.value = undefined;
  const [name, ...rest] = location.hash.slice(1).split("/");
  path.value = rest.join("/");
  const target = name && Object.hasOwn(views, name) ? (name as View) : "play";
  const link = linked.value[target];
  // At the view's bare address, a reload would open the user's own draft.
  if (link && target === tab) amendEntry(link.fragment, { link: link.id });
  else if (link) linked.value = { ...linked.value, [target]: undefined };
  view.value = target;
  markEntry();
}

async function openLink(fragment: string): Promise<void> {
  try {
    const { view: target, state, ...scene } = await decodeLink(fragment);
    if (location.hash !== fragment) return;
    traced.value = scene.trace ? scene : undefined;
    if (scene.trace) {
      view.value = undefined;
      return;
    }
    if (target) {
      const id: string = history.state?.link ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
      amendEntry(fragment, { ...history.state, link: id });
      if (linked.value[target]?.id !== id) linked.value = { ...linked.value, [target]: { fragment, state, id } };
    } else {
      openScene(scene);
      // The scene is a draft now, and a reload must bring back the edits made to it.
      amendEntry("#play", { draft: currentId.peek() });
    }
    view.value = target ?? "play";
  } catch (error) {
    notify(messageOf(error));
    view.value ??= "play";
  }
}

export function startRouter(): void {
  addEventListener("hashchange", follow);
  addEventListener("popstate", returnToDraft);
  effect(markEntry);
  void follow();
}
