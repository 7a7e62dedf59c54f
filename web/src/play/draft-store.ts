// The playground's drafts, each under its own key in a storage that every tab shares.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { sceneSchema } from "../link/codec";
import type { Scene } from "../messages/link";
import { forget, load, names, store } from "../shell/storage";

const draftSchema = v.object({ ...sceneSchema.entries, savedAt: v.number() });
const extrasSchema = v.omit(sceneSchema, ["script", "step", "trace"]);

export type Draft = v.InferOutput<typeof draftSchema>;

const prefix = "draft.";

// The drafts that storage refused, which last as long as the page.
const unstored = new Map<string, Draft>();
const revision = signal(0);

addEventListener("storage", () => revision.value++);

export function newId(): string {
  return prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Whether two scenes hold the same script, lesson and comparison. The selected step is only a place in them. */
export function isSameWork(a: Scene | undefined, b: Scene | undefined): boolean {
  if (!a || !b) return a === b;
  const extras = (scene: Scene): string => JSON.stringify(v.safeParse(extrasSchema, scene).output);
  return a.script === b.script && extras(a) === extras(b);
}

/** A draft as any tab last stored it. */
export function storedDraft(id: string): Draft | undefined {
  const { success, output } = v.safeParse(draftSchema, load(id));
  return success ? output : undefined;
}

export function latestDraft(id: string): Draft | undefined {
  const [own, stored] = [unstored.get(id), storedDraft(id)];
  return own && own.savedAt >= (stored?.savedAt ?? 0) ? own : stored;
}

/** Every draft, the latest first. A component that reads them follows their changes. */
export function drafts(): [string, Draft][] {
  void revision.value;
  const all = [...new Set([...names(prefix), ...unstored.keys()])].flatMap((id): [string, Draft][] => {
    const draft = latestDraft(id);
    return draft ? [[id, draft]] : [];
  });
  return all.sort(([, a], [, b]) => b.savedAt - a.savedAt);
}

/** Keeps a draft, and reports whether it reached storage. */
export function keepDraft(id: string, draft: Draft): boolean {
  const isStored = store(id, draft);
  if (isStored) unstored.delete(id);
  else unstored.set(id, draft);
  revision.value = revision.peek() + 1;
  return isStored;
}

export function removeDraft(id: string): void {
  unstored.delete(id);
  forget(id);
  revision.value = revision.peek() + 1;
}
