// Texts that the user typed and that something else has taken the place of. Each field of a draft has its own list.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { load, store } from "./storage";

const versionSchema = v.object({
  text: v.string(),
  cause: v.picklist(["replaced", "tab", "link"]),
  /** When it was set aside, if that is known. */
  at: v.optional(v.number()),
  /** The draft's other fields that belong with the text, such as its language. */
  fields: v.record(v.string(), v.unknown()),
});
const listSchema = v.fallback(v.array(versionSchema), []);

export type Version = v.InferOutput<typeof versionSchema>;

// The lists that storage refused, which last as long as the page.
const unstored = new Map<string, Version[]>();
const revision = signal(0);

addEventListener("storage", ({ key }) => {
  if (key?.includes(".earlier.")) revision.value++;
});

function read(list: string): Version[] {
  return unstored.get(list) ?? v.parse(listSchema, load(`earlier.${list}`));
}

function write(list: string, versions: Version[]): void {
  if (store(`earlier.${list}`, versions)) unstored.delete(list);
  else unstored.set(list, versions);
  revision.value = revision.peek() + 1;
}

/** Tries again to store a list that was refused, and reports whether it is in storage. */
export function secure(list: string): boolean {
  const versions = unstored.get(list);
  if (versions) write(list, versions);
  return !unstored.has(list);
}

/** A list's versions, the latest first. A component that reads them follows their changes. */
export function earlierVersions(list: string): Version[] {
  void revision.value;
  return read(list);
}

export function setAside(list: string, version: Version): void {
  const versions = read(list);
  // The next edit discards a copy from a tab or a link, so one must not take the place of a lasting version.
  if (version.cause !== "replaced" && versions.some(({ text }) => text === version.text)) return;
  write(list, [version, ...versions.filter(({ text }) => text !== version.text)]);
}

export function discard(list: string, isUnwanted: (version: Version) => boolean): void {
  const versions = read(list);
  const wanted = versions.filter((version) => !isUnwanted(version));
  if (wanted.length < versions.length) write(list, wanted);
}
