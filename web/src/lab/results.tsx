import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Result, Series } from "../messages/lab";
import type { Experiment } from "./model";
import { drawChart, drawSwatch, type Line, spell } from "./plot";

const guides: Record<Experiment, string> = {
  eviction:
    "Each request reads a key, and stores it if that was a miss. Bélády’s optimum knows the future, so no policy " +
    "can pass it. Redis does not keep keys in order of use: it samples a few and evicts the idlest.",
  expiry:
    "Lazy expiry looks only at the key that is asked for, so a dead key that nobody wants stays for ever. A full " +
    "sweep looks at every key, while requests wait. The sampled cycle spreads the work thin: it draws 20 keys at " +
    "random every 100 ms, and again if over a quarter were dead. That is the cycle of Redis 5; since version 6, " +
    "Redis walks its keys with a cursor. Hide “Lazy alone” to see the other two close up.",
};

function Swatch({ series }: { series: Series }): JSX.Element {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(drawSwatch(series)), [series]);
  return <span class="lab-swatch" ref={holder} />;
}

function Figure(props: { title: string; x: Series; shown: Line[]; percent: boolean }): JSX.Element {
  const { title, x, shown, percent } = props;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    let drawnWidth = 0;
    const draw = (): void => {
      if (element.clientWidth === 0 || element.clientWidth === drawnWidth) return;
      drawnWidth = element.clientWidth;
      element.replaceChildren(drawChart(x, shown, drawnWidth, percent));
    };
    draw();
    // Drawing changes the height, which an observer may not do in its own turn.
    let frame = 0;
    const observer = new ResizeObserver(() => {
      frame = requestAnimationFrame(draw);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [x, shown, percent]);
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <div ref={holder} role="img" aria-label={`${title}, against ${x.label.toLowerCase()}. The numbers follow.`} />
    </figure>
  );
}

function Table({ result: { x, charts }, percent }: { result: Result; percent: boolean }): JSX.Element {
  const columns = charts.flatMap(({ series }) => series);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus.
    <section class="lab-table" tabIndex={0} aria-label="The numbers">
      <table>
        <thead>
          <tr>
            <th rowSpan={2} class="lab-first">
              {x.label}
            </th>
            {charts.map(({ title, series }) => (
              <th key={title} colSpan={series.length} class="lab-group">
                <span>{title}</span>
              </th>
            ))}
          </tr>
          <tr>
            {columns.map(({ name, label }) => (
              <th key={name}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {x.values.map((at, row) => (
            <tr key={at}>
              <th scope="row" class="lab-first">
                {spell(at, false)}
              </th>
              {columns.map(({ name, values }) => (
                <td key={name}>{spell(values[row], percent)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Draws the mean and the most dead keys in one picture. */
function picturesOf({ charts }: Result, experiment: Experiment): { title: string; series: Line[] }[] {
  const [most, work, mean] = charts;
  if (experiment !== "expiry" || !most || !work || !mean) return charts;
  const series = mean.series.map((line, i) => ({ ...line, peaks: most.series[i]?.values }));
  return [{ title: "Dead keys stored (mean; peak shaded)", series }, work];
}

export function Results({ result, experiment }: { result: Result; experiment: Experiment }): JSX.Element {
  const [hidden, setHidden] = useState<string[]>([]);
  const percent = experiment === "eviction";
  return (
    <>
      <div class="lab-figures">
        {picturesOf(result, experiment).map(({ title, series }) => (
          <Figure
            key={title}
            title={title}
            x={result.x}
            shown={series.filter(({ label }) => !hidden.includes(label))}
            percent={percent}
          />
        ))}
      </div>
      <fieldset class="lab-legend">
        <legend class="visually-hidden">Lines to show</legend>
        {result.charts[0]?.series.map((series) => (
          <label key={series.name}>
            <input
              type="checkbox"
              checked={!hidden.includes(series.label)}
              onChange={({ currentTarget: { checked } }) =>
                setHidden(checked ? hidden.filter((label) => label !== series.label) : [...hidden, series.label])
              }
            />
            <Swatch series={series} />
            {series.label}
          </label>
        ))}
      </fieldset>
      <p class="muted">{guides[experiment]}</p>
      <details>
        <summary>Show the numbers</summary>
        <Table result={result} percent={percent} />
      </details>
    </>
  );
}
