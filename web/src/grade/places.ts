// A finding's places, as marks on code that may have been edited since it was graded.
import type { Place, Report } from "../messages/report";
import type { LineMark } from "./marks";

/** Gives the number that a line has now, or nothing if it was changed or deleted. */
export type Follow = (line: number) => number | undefined;

/** Follows lines from one version of a text to another. */
export function followLine(before: string, after: string): Follow {
  if (before === after) return (line) => line;
  const [old, now] = [linesOf(before), linesOf(after)];
  const most = Math.min(old.length, now.length);
  let head = 0;
  while (head < most && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return (line) => {
    if (line <= head) return line;
    if (line > old.length - tail) return line + now.length - old.length;
    // Between the first edit and the last, it is the nearest line with the same text.
    let nearest: number | undefined;
    for (let other = head + 1; other <= now.length - tail; other++) {
      const isNearer = nearest === undefined || Math.abs(other - line) < Math.abs(nearest - line);
      if (isNearer && now[other - 1] === old[line - 1]) nearest = other;
    }
    return nearest;
  };
}

// A line that was only indented is still the same line.
const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

export function moved(marks: LineMark[], follow: Follow): LineMark[] {
  return marks.flatMap((mark) => {
    const line = follow(mark.line);
    return line === undefined ? [] : { ...mark, line };
  });
}

/** A place in the code as it is now, unless it was changed. A proof holds only while all its lines are as they were. */
export function placeNow(place: Place | undefined, follow: Follow): Place | undefined {
  if (!place) return undefined;
  const [line, end] = [follow(place.line), follow(place.end)];
  if (!line || !end || line > end) return undefined;
  if (!place.at) return { ...place, line, end };
  const shift = line - place.line;
  const isWhole = end === place.end + shift && follow(place.at) === place.at + shift;
  return isWhole ? { ...place, line, end, at: place.at + shift } : undefined;
}

/** The line for the cursor: the proven one, or else the first, which is the one above a gap. */
export const lineOf = ({ line, at = line, adds }: Place): number => (adds ? line : at);

/** Marks a proven line, the gap where something is lacking, or the lines of a guess. */
export function marksOfPlace({ line, end, proven, at = line, adds }: Place): LineMark[] {
  if (!proven) {
    return Array.from({ length: end - line + 1 }, (_, offset) => ({
      line: line + offset,
      kind: "guess",
      note: offset === 0 ? "best guess" : undefined,
    }));
  }
  if (!adds) return [{ line: at, kind: "proven", note: "proven: change this line" }];
  return at > line
    ? [{ line: at - 1, kind: "gap-below", note: "proven: add code below" }]
    : [{ line: at, kind: "gap-above", note: "proven: add code above" }];
}

/** Marks the first place of each finding. */
export function marksOfReport({ findings }: Report, graded: string, source: string): LineMark[] {
  if (!findings.some(({ code }) => code)) return [];
  const follow = followLine(graded, source);
  const marks = findings.flatMap(({ code = [] }, index) => {
    const place = placeNow(code[0], follow);
    return (place ? marksOfPlace(place) : []).map((mark) =>
      mark.note && findings.length > 1 ? { ...mark, note: `finding ${index + 1}, ${mark.note}` } : mark,
    );
  });
  // Of two notes on one line the editor shows the last, which should be the first finding's.
  return marks.reverse();
}
