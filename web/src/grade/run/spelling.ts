import type { Lack } from "./protocol";

/** The lack of something that the page has never heard of, whose name may be a misspelling of a known one. */
export function unknownName(what: string, name: string, known: string[]): Lack {
  // Two slips can turn a short name into a quite different one.
  const mostSlips = name.length < 8 ? 1 : 2;
  const similar = known.filter(
    (other) => other !== name && withinSlips(name.toLowerCase(), other.toLowerCase(), mostSlips),
  );
  return { what, similar: similar.toSorted().slice(0, 3) };
}

/** A slip is a letter that is added, dropped or changed, or two that have changed places. */
function withinSlips(typed: string, meant: string, slips: number): boolean {
  if (typed === meant) return true;
  if (slips === 0 || Math.abs(typed.length - meant.length) > slips) return false;
  let same = 0;
  while (typed[same] === meant[same]) same++;
  const restMatches = (skipTyped: number, skipMeant: number): boolean =>
    withinSlips(typed.slice(same + skipTyped), meant.slice(same + skipMeant), slips - 1);
  const swapped = typed[same] === meant[same + 1] && typed[same + 1] === meant[same];
  return restMatches(1, 0) || restMatches(0, 1) || restMatches(1, 1) || (swapped && restMatches(2, 2));
}
