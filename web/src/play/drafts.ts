// The draft that the playground shows. Opening a script never replaces another: each is a draft of its own.
import { effect, signal } from "@preact/signals";
import { Session } from "../engine/session";
import type { Scene } from "../messages/link";
import { Overwrites } from "../shell/overwrites";
import { recall, remember } from "../shell/tab-memory";
import { drafts, isSameWork, keepDraft, latestDraft, newId, removeDraft, storedDraft } from "./draft-store";
import { examples, firstExample } from "./examples";

const saveDelayMs = 300;

export const playground = new Session();
export const currentId = signal("");

// Examples and empty scripts leave the list when they are left, but Back can still return to them.
const unlisted = new Map<string, Scene>();
// The current draft as storage had it when this tab last looked.
let seen: Scene | undefined;
// Two saves in one millisecond still have an order.
let savedAt = 0;
let saveTimer: ReturnType<typeof setTimeout> | undefined;
let overwrites = new Overwrites("");
// The draft that holds the script which an edit last wiped out.
let overwrittenId = "";

export function currentScene(): Scene {
  const selection = playground.selection.peek();
  const step = "step" in selection ? selection.step : playground.view.peek()?.step;
  return { ...playground.source.peek(), step };
}

export function currentScript(): string {
  return playground.source.peek().script;
}

function moveTo(id: string): void {
  currentId.value = id;
  seen = storedDraft(id);
  remember("draft", id);
}

function cancelSave(): void {
  clearTimeout(saveTimer);
  saveTimer = undefined;
}

/** Saves what is waiting to be saved. */
export function save(): void {
  if (saveTimer === undefined) return;
  cancelSave();
  saveScene(currentScene());
}

/** Where saving would overwrite other work, the scene becomes a new draft. */
function saveScene(scene: Scene): void {
  savedAt = Math.max(Date.now(), savedAt + 1);
  const draft = { ...scene, savedAt };
  const stored = storedDraft(currentId.peek());
  const isEditedElsewhere = stored !== undefined && !isSameWork(stored, seen);
  if (isEditedElsewhere && isSameWork(draft, seen)) return;
  const dropsReplies = stored?.output !== undefined && draft.output === undefined;
  if (isEditedElsewhere || dropsReplies) moveTo(newId());
  if (keepDraft(currentId.peek(), draft)) seen = draft;
}

function isWorthKeeping(scene: Scene): boolean {
  const isExample = Object.values(examples).some((group) => group.some((example) => isSameWork(example, scene)));
  return scene.output !== undefined || (scene.script.trim() !== "" && !isExample);
}

/** Leaves a script that an edit has wiped out as a draft of its own. Undoing the edit takes that copy away again. */
function keepOverwritten(script: string): void {
  const { lost, isBack } = overwrites.follow(script);
  if (isBack && latestDraft(overwrittenId)?.script === script) removeDraft(overwrittenId);
  if (lost === undefined) return;
  const scene = { ...currentScene(), script: lost };
  if (!isWorthKeeping(scene)) return;
  // If the draft holds it already, that may be with a program's replies.
  if (latestDraft(currentId.peek())?.script !== lost) saveScene(scene);
  overwrittenId = latestDraft(currentId.peek())?.output === undefined ? currentId.peek() : "";
  moveTo(newId());
}

function show(id: string, { script, lesson, step, mistake, output, held, readings, code }: Scene): void {
  const leftId = currentId.peek();
  const left = latestDraft(leftId);
  if (left && leftId !== id && !isWorthKeeping(left)) {
    unlisted.set(leftId, left);
    removeDraft(leftId);
  }
  moveTo(id);
  overwrites = new Overwrites(script);
  playground.open({ script, lesson, step, mistake, output, held, readings, code });
}

/** Shows a draft as it is now, whichever tab last changed it. If there is no such draft, nothing happens. */
export function openDraft(id: string): void {
  save();
  const draft = latestDraft(id) ?? unlisted.get(id);
  const isShowing = id === currentId.peek() && isSameWork(draft, currentScene());
  if (draft && !isShowing) show(id, draft);
}

/** Shows a scene as a new draft, or as the draft that holds just the same. */
export function openScene(scene: Scene): void {
  save();
  const same = drafts().find(([, draft]) => isSameWork(draft, scene));
  show(same?.[0] ?? newId(), scene);
  save();
}

/** Opens this tab's draft, or else the latest, and saves every change from then on. */
export function startDrafts(): void {
  const all = drafts();
  const [id, scene] = all.find(([id]) => id === recall("draft")) ?? all[0] ?? [newId(), firstExample];
  show(id, scene);
  playground.source.subscribe(({ script }) => keepOverwritten(script));
  effect(() => {
    void [playground.source.value, playground.selection.value];
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, saveDelayMs);
  });
  // Loading the page is no change to a stored draft.
  if (seen) cancelSave();
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
