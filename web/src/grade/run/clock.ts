const coarseNow = performance.now.bind(performance);
let last = 0;

/**
 * Milliseconds since the worker started, never the same twice. A browser rounds its clock, which would
 * give ties to a program that orders its keys by a nanosecond clock.
 */
export function preciseNow(): number {
  last = Math.max(coarseNow(), last + 0.002);
  return last;
}
