import type { JSX } from "preact";
import type { Lane } from "../messages/playground";
import { Glyph, glyphOf } from "./glyph";
import { type Frame, placeLabels } from "./labels";

export const laneHeight = 42;
/** From the top of a lane to the middle of its bar. */
export const barOffset = 27;

interface Props {
  lane: Lane;
  top: number;
  /** Turns a position in steps into one across the drawing. */
  xOf(step: number): number;
}

export function LaneShapes({ lane, top, xOf, hatch }: Props & { hatch: string }): JSX.Element {
  const y = top + barOffset;
  return (
    <g class="lane" data-key={lane.name}>
      {lane.spans.map(({ from, to, state }, i) => (
        <rect
          key={i}
          class={`span ${state}`}
          x={xOf(from)}
          y={y - 4}
          width={xOf(to) - xOf(from)}
          height="8"
          fill={state === "dead" ? `url(#${hatch})` : undefined}
        />
      ))}
      {lane.marks.map((mark, i) => (
        <Glyph key={i} name={glyphOf(mark)} x={xOf(mark.x)} y={y} />
      ))}
    </g>
  );
}

export function LaneLabels({ lane, top, frame }: { lane: Lane; top: number; frame: Frame }): JSX.Element {
  return (
    <g class="lane-labels" data-key={lane.name}>
      {placeLabels(lane.marks, frame).map(({ mark, text, left, right, trailing, outdated }, i) => (
        <text
          key={i}
          class={outdated ? "outdated" : glyphOf(mark)}
          x={trailing ? left : (left + right) / 2}
          y={top + (trailing ? barOffset + 4 : 14)}
          text-anchor={trailing ? "start" : "middle"}
        >
          {text}
        </text>
      ))}
    </g>
  );
}

export function LaneName({ name, lines, top }: { name: string; lines: string[]; top: number }): JSX.Element {
  const lineHeight = 14;
  const firstLine = top + barOffset + 4 - ((lines.length - 1) * lineHeight) / 2;
  return (
    <text class="name">
      <title>{name}</title>
      {lines.map((line, i) => (
        <tspan key={i} x="14" y={firstLine + i * lineHeight}>
          {line}
        </tspan>
      ))}
    </text>
  );
}
