import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Memory } from "./memory";

/** Opens the folded parts that were open before a reload, so that the scroll position shows what it showed. */
export function useKeptFolds(view: RefObject<HTMLElement | null>, memory: Memory): void {
  useLayoutEffect(() => {
    const folds = (): HTMLDetailsElement[] => [...(view.current?.querySelectorAll("details") ?? [])];
    const kept = memory.folds;
    for (const [index, fold] of folds().entries()) fold.open = kept[index] ?? false;
    function keep(): void {
      memory.folds = folds().map(({ open }) => open);
    }
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  }, [memory]);
}
