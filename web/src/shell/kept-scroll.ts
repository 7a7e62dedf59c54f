// The browser restores a scroll position at once, when a view that loads on demand is not yet tall enough for it.
import { useLayoutEffect } from "preact/hooks";
import { recallNumber, remember } from "./tab-memory";

/** Whenever the view `name` shows, puts the page where it was left. Undefined stands for a view that is hidden. */
export function useKeptScroll(name: string | undefined): void {
  useLayoutEffect(() => (name === undefined ? undefined : keepScroll(`${name}.scroll`)), [name]);
}

function keepScroll(name: string): () => void {
  const showing = new AbortController();
  const options = { signal: showing.signal, capture: true, passive: true };
  const top = recallNumber(name);
  const height = (): number => document.documentElement.scrollHeight;

  // The page is put back each time that it grows, until the user takes over.
  let placed: { top: number; height: number } | undefined;
  function place(): void {
    scrollTo({ top });
    placed = { top: scrollY, height: height() };
  }
  const growth = new ResizeObserver(place);
  function takeOver(): void {
    growth.disconnect();
    placed = undefined;
    remember(name, scrollY);
  }
  if (top !== undefined) {
    place();
    growth.observe(document.body);
  }

  // Back and Forward move the page to the next view's position before this one is hidden.
  let isLeaving = false;
  function onTraversal(): void {
    isLeaving = true;
    requestAnimationFrame(() => (isLeaving = false));
  }
  function onScroll({ target }: Event): void {
    const isOurs = placed && (scrollY === placed.top || height() !== placed.height);
    if (target === document && !isOurs && !isLeaving) takeOver();
  }
  addEventListener("popstate", onTraversal, options);
  addEventListener("scroll", onScroll, options);
  for (const input of ["pointerdown", "click", "keydown", "wheel"]) addEventListener(input, takeOver, options);
  return () => {
    showing.abort();
    growth.disconnect();
  };
}

/** Has the view `name` start at its top when it next shows. */
export function resetScroll(name: string): void {
  remember(`${name}.scroll`, 0);
}
