// The edit that proved a place, which a report holds as a unified diff.

export interface Hunk {
  /** The number of its first line in the graded source. */
  start: number;
  lines: { sign: string; text: string }[];
}

/** An editor changes the line ends of what it is given, which changes no code. */
export const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

export function hunksOf(diff: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of withLineFeeds(diff).split("\n")) {
    const start = /^@@ -(\d+)/.exec(line)?.[1];
    if (start) hunks.push({ start: Number(start), lines: [] });
    else if (/^[-+ ]/.test(line)) hunks.at(-1)?.lines.push({ sign: line.charAt(0), text: line.slice(1) });
  }
  return hunks;
}

/** Returns the source with the edit made, or nothing if its lines are not the ones that the edit expects. */
export function patched(source: string, hunks: Hunk[]): string | undefined {
  const lines = withLineFeeds(source).split("\n");
  for (const hunk of hunks.toReversed()) {
    const without = (unwanted: string) => hunk.lines.filter(({ sign }) => sign !== unwanted).map(({ text }) => text);
    const old = without("+");
    if (lines.splice(hunk.start - 1, old.length, ...without("-")).join("\n") !== old.join("\n")) return undefined;
  }
  return lines.join("\n");
}
