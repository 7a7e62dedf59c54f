// One lane for each key and one column for each step. Only what is in view is asked for and drawn.
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Session, Side } from "../engine/session";
import type { Column, Run, View } from "../messages/playground";
import { glyphOf, Legend } from "./glyph";
import { barOffset, LaneLabels, LaneName, LaneShapes, laneHeight } from "./lane";
import { fitNames } from "./names";
import { stepByKey } from "./transport";
import { itemsIn, rem, useViewport } from "./viewport";
import "./timeline.css";

const headHeight = 46;
const mostLanes = 6.5;
const monoWidth = 7.9;

/** Fits all the steps in if they stay legible, and otherwise leaves them room and scrolls. */
function columnWidth(room: number, steps: number): number {
  const fitted = room / Math.max(steps, 1);
  return fitted < 30 ? 44 : Math.min(fitted, 160);
}

function fit(text: string, letters: number): string {
  return text.length > letters ? `${text.slice(0, Math.max(1, letters - 1))}…` : text;
}

interface HeadProps {
  columns: Column[];
  selected: number;
  xOf(step: number): number;
  /** Where the lanes begin and end. */
  from: number;
  to: number;
}

/** The commands, under a band for each stretch in which the clock stands still. */
function Head({ columns, selected, xOf, from, to }: HeadProps): JSX.Element {
  const width = xOf(1) - xOf(0);
  const starts = columns.filter((column, i) => column.moved || i === 0);
  return (
    <g class="head">
      <rect class="backing" width={to} height={headHeight} />
      {starts.map(({ step, clock, moved }, i) => {
        const next = starts[i + 1];
        const left = moved && step > 1 ? Math.max(from, xOf(step) - 6) : from;
        const room = (next ? xOf(next.step) - 8 : to - 6) - left;
        return (
          room > 20 && (
            <g key={step} class="clock">
              <rect x={left} y="6" width={room} height="18" rx="5" />
              <text x={left + 6} y="19">
                {fit(clock, Math.floor(room / 6.6))}
              </text>
            </g>
          )
        );
      })}
      {columns.map(({ step, command }) => (
        <text key={step} class={step === selected ? "command selected" : "command"} x={xOf(step)} y="39">
          {fit(command, Math.floor(width / 6.2))}
        </text>
      ))}
    </g>
  );
}

interface Props {
  session: Session;
  side: Side;
  view: View;
  run: Pick<Run, "sentence" | "lane" | "timeline">;
  title: string;
  /** Says where the drawing comes from. */
  origin?: string;
}

export function Timeline({ session, side, view, run, title, origin }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { left, top, width, scale } = useViewport(box);
  const hatch = useId();
  const { steps, keys, columns, lanes } = run.timeline;

  const longestName = Math.max(...lanes.map((lane) => lane.name.length), 0);
  const names = Math.max(52, Math.min(longestName * monoWidth + 24, width * 0.3));
  const nameLines = fitNames(lanes, Math.round((names - 24) / monoWidth));
  const tail = width < 480 ? 8 : 56;
  const column = columnWidth(width - names - tail, steps);
  const fullWidth = Math.max(width, names + steps * column + tail);
  const fullHeight = headHeight + Math.max(keys, 1) * laneHeight + 6;
  const height = Math.min(fullHeight, headHeight + mostLanes * laneHeight);
  const xOf = (step: number): number => names + (step - 0.5) * column - left;
  const topOf = (lane: number): number => headHeight + lane * laneHeight - top;

  useLayoutEffect(() => {
    session.see(side, { steps: itemsIn(left, width, column), lanes: itemsIn(top, mostLanes * laneHeight, laneHeight) });
  });

  // Bring a newly selected step into view, and leave the user's own scrolling alone otherwise.
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || width === 0) return;
    const x = xOf(view.step);
    if (x < names + column / 2 || x > width - column / 2) element.scrollLeft = (left + x - (width + names) / 2) * scale;
    const y = topOf(run.lane);
    if (run.lane >= 0 && (y < headHeight || y + laneHeight > height))
      element.scrollTop = Math.max(0, run.lane - 2) * laneHeight * scale;
  }, [view.step, run.lane, width, session.opened.value]);

  function selectAt(event: MouseEvent): void {
    const x = (event.clientX - (event.currentTarget as Element).getBoundingClientRect().left) / scale;
    if (x > names) session.select({ step: Math.ceil((x + left - names) / column) });
  }

  const used = new Set(
    lanes.flatMap(({ marks, spans }) => [...marks.map(glyphOf), ...spans.map((span) => span.state)]),
  );
  const unobserved = columns.filter((column) => column.unobserved);
  if (unobserved.length > 0) used.add("unobserved");
  const difference = view.comparison?.first?.step;
  if (difference && side === "correct") used.add("difference");
  return (
    <section class={`card timeline ${side}`} aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        <Legend used={used} />
        {origin && <p class="origin">{origin}</p>}
      </div>
      <div
        ref={box}
        class="timeline-box"
        style={{ maxHeight: height < fullHeight ? rem(height) : undefined }}
        role="slider"
        tabIndex={0}
        aria-label={`${title} step`}
        aria-valuemin={0}
        aria-valuemax={steps}
        aria-valuenow={view.step}
        aria-valuetext={`Step ${view.step}: ${run.sentence}`}
        onKeyDown={(event) => stepByKey(event, session)}
      >
        <div style={{ width: fullWidth > width + 1 ? rem(fullWidth) : undefined, height: rem(fullHeight) }}>
          <svg
            viewBox={`0 0 ${width} ${height}`}
            style={{ width: rem(width), height: rem(height) }}
            aria-hidden="true"
            onClick={selectAt}
          >
            <pattern id={hatch} width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
              <rect class="hatch-ground" width="5" height="5" />
              <rect class="hatch-line" width="1.6" height="5" />
            </pattern>
            {view.step > 0 && <rect class="cursor" x={xOf(view.step - 0.5)} width={column} height={height} />}
            {difference && <rect class="difference" x={xOf(difference - 0.5)} width={column} height={height + 2} />}
            {unobserved.map(({ step }) => (
              <g key={step} class="unobserved">
                <rect
                  x={xOf(step - 0.5) + 3}
                  y={headHeight + 3}
                  width={column - 6}
                  height={height - headHeight - 9}
                  rx="5"
                />
                <text x={xOf(step)} y={(headHeight + height) / 2}>
                  {column < 64 ? "?" : "not read"}
                </text>
              </g>
            ))}
            {lanes.map((lane) => (
              <LaneShapes key={lane.index} lane={lane} top={topOf(lane.index)} xOf={xOf} hatch={hatch} />
            ))}
            <rect class="future" x={Math.max(0, xOf(view.step + 0.5))} width={width} height={height} />
            {lanes.map((lane) => (
              <LaneLabels
                key={lane.index}
                lane={lane}
                top={topOf(lane.index)}
                frame={{ xOf, from: names, to: width, selected: view.step }}
              />
            ))}
            <rect class="backing" width={names} height={height} />
            {lanes.map(({ index, name }, i) => (
              <LaneName key={index} name={name} lines={nameLines[i] ?? []} top={topOf(index)} />
            ))}
            <Head columns={columns} selected={view.step} xOf={xOf} from={names} to={width} />
            <rect class="backing" width={names} height={headHeight} />
            <text class="caption" x="14" y="19">
              Clock
            </text>
            {keys === 0 && (
              <text class="caption" x="14" y={headHeight + barOffset}>
                Each key that the script stores gets a lane here.
              </text>
            )}
          </svg>
        </div>
      </div>
    </section>
  );
}
