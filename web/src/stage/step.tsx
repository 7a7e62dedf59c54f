import type { JSX } from "preact";
import type { Session } from "../engine/session";
import type { Point, Reply, View } from "../messages/playground";
import { replyForm } from "../shell/preferences";
import { Transport } from "./transport";

export function ReplyText({ reply, tone = "" }: { reply: Reply; tone?: string }): JSX.Element {
  const text = reply[replyForm.value].replaceAll("\n", ", ");
  return <samp class={`reply ${tone}`}>{text || <i>no output</i>}</samp>;
}

/** The controls that move through the script, and what the selected step did. */
export function StepCard({ session, view }: { session: Session; view: View }): JSX.Element {
  const { current, wrong, seen } = view;
  return (
    <section class="card step" aria-label="Selected step">
      <Transport session={session} view={view} />
      <div class="step-story" aria-live="polite" aria-atomic="true">
        <p class="exchange">
          <code>{current ? current.code || current.command || `Line ${current.line}` : "Start"}</code>
          {current && !current.silent && (
            <>
              <span class="muted">→</span>
              <ReplyText reply={current.reply} tone={current.failed ? "bad" : ""} />
            </>
          )}
          {current?.other && current.differs && (
            <>
              <span class="muted">but the {view.comparison?.fromProgram ? "program" : "mistake"} gives</span>
              <ReplyText reply={current.other} tone="bad" />
            </>
          )}
          <span class="clock-reading">clock {view.clock}</span>
        </p>
        <p class="sentence">{view.correct.sentence}</p>
        {seen && (
          <p class="seen-sentence">
            <span class="badge seen">Seen in the program</span> {seen.sentence}
          </p>
        )}
        {wrong && wrong.sentence !== view.correct.sentence && (
          <p class="other-sentence">
            <span class="badge bad">With the mistake</span> {wrong.sentence}
          </p>
        )}
      </div>
    </section>
  );
}

/** A point that the lesson leaves open, with its other readings. */
export function OpenPoint({ session, point }: { session: Session; point: Point }): JSX.Element {
  function choose(option: string): void {
    session.change({ readings: { ...session.source.peek().readings, [point.id]: option } });
  }
  return (
    <label class="open-point note">
      <span>
        <b>{point.met ? "The lesson leaves this open." : "Another reading is in use."}</b> {point.question}
      </span>
      <select value={point.chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {point.options.map(({ id, text }, i) => (
          <option key={id} value={id}>
            {text} {i === 0 && "(default)"}
          </option>
        ))}
      </select>
    </label>
  );
}
