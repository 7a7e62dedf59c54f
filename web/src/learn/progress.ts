// What the user has done at each stop, and where they were last.
import * as v from "valibot";
import { KeptDraft } from "../shell/kept-draft";
import { load, store } from "../shell/storage";
import { type PathName, pathNames, paths, type Stop } from "./paths";

export interface Place {
  lesson: PathName;
  stop: Stop;
}

export interface Progress {
  script: string;
  /** Whether the reply has ever been seen. */
  done: boolean;
  /** Absent while the reply is withheld, and empty if there is no guess at the script as it is now. */
  guess?: string;
  readings?: Record<string, string>;
}

// The stops are stored together, by "lesson/id".
const storedSchema = v.fallback(v.record(v.string(), v.unknown()), {});
const stored = (): Record<string, unknown> => v.parse(storedSchema, load("learn"));

const drafts = new Map<Stop, KeptDraft<Progress>>();

function read(name: string, original: string): KeptDraft<Progress> {
  const empty = { script: original, done: false };
  const schema = v.fallback(
    v.object({
      script: v.optional(v.string(), original),
      done: v.optional(v.boolean(), false),
      guess: v.fallback(v.optional(v.string()), undefined),
      readings: v.fallback(v.optional(v.record(v.string(), v.string())), undefined),
    }),
    empty,
  );
  function save(state: unknown): boolean {
    const { script, ...rest } = v.parse(schema, state);
    // A script that was not edited is left out, so that it follows the site's updates.
    return store("learn", { ...stored(), [name]: { script: script === original ? undefined : script, ...rest } });
  }
  return new KeptDraft<Progress>(
    { name: `learn.${name}`, fromLink: false, load: () => stored()[name], save },
    { empty, read: (saved) => v.parse(schema, saved), texts: { script: [] }, stock: [original] },
  );
}

export function progressAt(lesson: PathName, stop: Stop): KeptDraft<Progress> {
  const draft = drafts.get(stop) ?? read(`${lesson}/${stop.id}`, stop.script);
  drafts.set(stop, draft);
  return draft;
}

/** The stops of a path that are not done. A component that reads them follows their changes. */
export function stopsLeft(lesson: PathName): Stop[] {
  return paths[lesson].stops.filter((stop) => !progressAt(lesson, stop).current.value.done);
}

export function addressOf({ lesson, stop }: Place): string {
  return `${lesson}/${stop.id}`;
}

/** Reads "LESSON/STOP". No lesson means the place visited last, and no stop the first that is not done, or the end. */
export function placeAt(address: string): Place {
  const [named, id] = (address || String(load("learn-place") ?? "")).split("/");
  const lesson = pathNames.find((name) => name === named) ?? pathNames[0];
  const { stops } = paths[lesson];
  return { lesson, stop: stops.find((stop) => stop.id === id) ?? stopsLeft(lesson)[0] ?? stops.at(-1) ?? stops[0] };
}

export function rememberPlace(address: string): void {
  if (load("learn-place") !== address) store("learn-place", address);
}
