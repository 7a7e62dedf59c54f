import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Memory } from "../memory";

/** Opens the parts of a report that were open before a reload. */
export function useKeptFolds(section: RefObject<HTMLElement | null>, memory: Memory): void {
  useLayoutEffect(() => {
    const folds = (): HTMLDetailsElement[] => [...(section.current?.querySelectorAll("details") ?? [])];
    const kept = memory.folds;
    for (const [index, fold] of folds().entries()) fold.open = kept[index] ?? false;
    // A toggle does not bubble.
    section.current?.addEventListener("toggle", () => (memory.folds = folds().map(({ open }) => open)), true);
  }, [memory]);
}
