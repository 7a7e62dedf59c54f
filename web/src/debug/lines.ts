// What to show of a trace.
import type { Session as Playback } from "../engine/session";
import type { Place } from "../messages/report";
import type { SourceLine, Trace } from "../messages/trace";

const keyOf = ({ file, line }: SourceLine): string => `${line} ${file}`;

export const outputOf = ({ steps }: Trace): string => steps.map(({ reply }) => reply).join("");

/** The step that the user has selected, by its number or with the script's cursor. */
export function chosenStep({ selection, view }: Playback): number | undefined {
  return "step" in selection.value ? selection.value.step : view.value?.step;
}

export function crashAt(trace: Trace, step: number): SourceLine | undefined {
  return trace.fault && step >= trace.fault.step ? trace.fault.place : undefined;
}

/**
 * The line of a crash, or else the finding's place if the step ran it, or else the line that fewest other steps ran:
 * every command runs the loop that reads it, and that says little.
 */
export function mainLine(trace: Trace, step: number, place: Place | undefined): SourceLine | undefined {
  const lines = trace.steps[step]?.lines ?? [];
  const runs = new Map<string, number>();
  for (const line of trace.steps.flatMap(({ lines }) => lines)) runs.set(keyOf(line), (runs.get(keyOf(line)) ?? 0) + 1);
  const fewest = Math.min(...lines.map((line) => runs.get(keyOf(line)) ?? 0));
  const rarest = lines.filter((line) => runs.get(keyOf(line)) === fewest);
  const ran = lines.some(({ file, line }) => file === place?.file && line >= place.line && line <= place.end);
  // In a chain of tests for the command's name, the last line that ran is the one that does the work.
  const own = rarest.findLast((line) => line.file === rarest[0]?.file && line.function === rarest[0].function);
  return crashAt(trace, step) ?? (ran ? place : own);
}

/** The first line that ran in each function, in the order of the calls. */
export function entries(lines: SourceLine[]): SourceLine[] {
  return lines.filter(
    (line, index) => index === lines.findIndex((other) => other.file === line.file && other.function === line.function),
  );
}
