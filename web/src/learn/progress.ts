import { signal } from "@preact/signals";
import * as v from "valibot";
import { load, store } from "../shell/storage";

const stopSchema = v.object({ script: v.optional(v.string()), done: v.optional(v.boolean()) });
const progressSchema = v.fallback(v.record(v.string(), stopSchema), {});

function stored(): v.InferOutput<typeof progressSchema> {
  return v.parse(progressSchema, load("learn"));
}

/** For each stop, by "lesson/id": the user's edit of its script, and whether its reply was seen. */
export const progress = signal(stored());

export function record(stop: string, change: v.InferOutput<typeof stopSchema>): void {
  // Storage is read again, since another tab may be at another stop.
  const all = { ...progress.peek(), ...stored() };
  progress.value = { ...all, [stop]: { ...progress.peek()[stop], ...change } };
  store("learn", progress.peek());
}
