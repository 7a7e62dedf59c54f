// Chooses which of a lane's labels to show, and where.
import type { Mark } from "../messages/playground";

const letterWidth = 6.1;
const gap = 4;
/** How far from its mark a label may start or end, and still be read as that mark's. */
const reach = 16;

/** The part of the drawing that is in view. */
export interface Frame {
  /** Turns a position in steps into one across the drawing. */
  xOf(step: number): number;
  from: number;
  to: number;
  selected: number;
}

export interface Label {
  mark: Mark;
  text: string;
  left: number;
  right: number;
  /** On the line of the bar, after its end, rather than above it. */
  trailing: boolean;
  /** It gives a deadline, or the lack of one, that no longer holds at the selected step. */
  outdated: boolean;
}

const stepOf = (mark: Mark): number => Math.ceil(mark.x);
const changesDeadline = (mark: Mark): boolean => mark.kind === "deadline-set" || mark.kind === "deadline-cleared";

/** For each change of deadline, the next one in the life of the same key. */
function successorsOf(marks: Mark[]): Map<Mark, Mark> {
  const successors = new Map<Mark, Mark>();
  let latest: Mark | undefined;
  for (const mark of marks) {
    if (mark.kind === "removed") latest = undefined;
    if (!changesDeadline(mark)) continue;
    if (latest) successors.set(latest, mark);
    latest = mark;
  }
  return successors;
}

/** Where a label of some width may start above the bar: centred on x, or else moved clear of the others. */
function freePlace(x: number, width: number, others: Label[], { from, to }: Frame): number | undefined {
  const within = (left: number): number => Math.max(from + 2, Math.min(left, to - width - 2));
  return [x - width / 2, ...others.flatMap((other) => [other.right + gap, other.left - gap - width])]
    .map(within)
    .filter((left) => left - reach <= x && x <= left + width + reach)
    .find((left) => others.every((other) => other.right + gap / 2 < left || left + width + gap / 2 < other.left));
}

/**
 * Places the labels that fit, from left to right. Those of the selected step always do. The deadline that holds
 * at that step comes next, and no other deadline shows unless the one that replaced it does.
 */
export function placeLabels(marks: Mark[], frame: Frame): Label[] {
  const { xOf, from, to, selected } = frame;
  const successors = successorsOf(marks);
  const inView = marks.filter((mark) => mark.label !== "" && from <= xOf(mark.x) && xOf(mark.x) <= to);
  const labels = new Map<Mark, Label>();

  function placeTrailing(mark: Mark): void {
    const left = xOf(mark.x) + 12;
    const right = left + mark.label.length * letterWidth;
    const next = marks[marks.indexOf(mark) + 1];
    if (right + gap < Math.min(to, next ? xOf(next.x) - 8 : to))
      labels.set(mark, { mark, text: mark.label, left, right, trailing: true, outdated: false });
  }

  function placeAbove(mark: Mark, text: string): void {
    const width = text.length * letterWidth;
    const above = [...labels.values()].filter((label) => !label.trailing);
    const left = freePlace(xOf(mark.x), width, above, frame);
    const successor = successors.get(mark);
    const outdated = successor !== undefined && stepOf(successor) <= selected;
    if (left !== undefined) labels.set(mark, { mark, text, left, right: left + width, trailing: false, outdated });
  }

  const removals = inView.filter((mark) => mark.kind === "removed");
  removals.forEach(placeTrailing);

  // Labels that must show are joined, so that none can crowd out another.
  const joined = new Set<Mark>();
  function placeJoined(group: Mark[]): void {
    const mark = group.at(-1);
    if (!mark) return;
    let text = [...new Set(group.map(({ label }) => label))].join(", ");
    let final = mark;
    for (let next = successors.get(mark); next && inView.includes(next); next = successors.get(next)) final = next;
    const isCrowded = xOf(final.x) - xOf(mark.x) < (text.length + final.label.length / 2) * letterWidth;
    const withFinal = `${text}, later ${final.label}`;
    if (final !== mark && isCrowded && withFinal.length * letterWidth < to - from - gap) {
      text = withFinal;
      joined.add(final);
    }
    placeAbove(mark, text);
    for (const member of group) joined.add(member);
  }
  const isDone = (mark: Mark): boolean => labels.has(mark) || joined.has(mark);
  placeJoined(inView.filter((mark) => stepOf(mark) === selected && !isDone(mark)));
  const holding = inView.findLast((mark) => changesDeadline(mark) && stepOf(mark) <= selected);
  if (holding && !isDone(holding)) placeJoined([holding]);

  const finalDeadlines = inView.filter((mark) => changesDeadline(mark) && !successors.has(mark));
  for (const mark of [...removals, ...finalDeadlines, ...inView.toReversed()]) {
    const successor = successors.get(mark);
    const wouldMislead = successor && inView.includes(successor) && !labels.has(successor);
    if (!isDone(mark) && !wouldMislead) placeAbove(mark, mark.label);
  }
  return [...labels.values()].sort((a, b) => a.left - b.left);
}
