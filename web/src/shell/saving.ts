import { effect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Runs `save` as soon as a signal that it reads changes. `useSignalEffect` waits a frame, which a reload can beat. */
export function useSaving(save: () => void): void {
  useLayoutEffect(() => effect(save), []);
}
