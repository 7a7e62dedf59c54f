import { X } from "lucide-preact";
import type { JSX } from "preact";
import { noProgram } from "../engine/session";
import { lessonNamed, playedLessons } from "../shell/lessons";
import { ReplyText } from "../stage/step";
import { openScene, playground } from "./drafts";

/** Says what the run is compared with, and where the two first part. */
export function ComparisonCard(): JSX.Element | null {
  const view = playground.view.value;
  if (!view?.comparison) return null;
  const { fromProgram, first } = view.comparison;
  const mistake = lessonNamed(view.lesson, playedLessons())?.mistakes.find(({ id }) => id === view.comparison?.mistake);
  const named = mistake && (
    <>
      {mistake.message} <span class="badge bad">{mistake.id}</span>
    </>
  );
  const stop = (): void => playground.change({ mistake: undefined, ...noProgram });
  return (
    <section class="card card-body comparison" aria-label="Comparison">
      <h2>{mistake && !fromProgram ? named : "A program's own replies, beside the correct ones."}</h2>
      <button type="button" class="quiet icon" aria-label="Stop comparing" title="Stop comparing" onClick={stop}>
        <X />
      </button>
      {mistake && fromProgram && (
        <p>
          <b>Likely cause:</b> {named}
        </p>
      )}
      {mistake && (
        <p class="muted">
          {mistake.rule} {mistake.hint}
        </p>
      )}
      {first?.other ? (
        <p class="exchange">
          <button type="button" onClick={() => playground.select({ step: first.step })}>
            First difference: line {first.line}
          </button>
          <code>{first.code ?? first.command}</code> should give <ReplyText reply={first.reply} tone="good" /> and the{" "}
          {fromProgram ? "program gave" : "mistake gives"} <ReplyText reply={first.other} tone="bad" />
        </p>
      ) : (
        <p class="exchange">
          No reply differs on this script.
          {mistake && (
            <button
              type="button"
              onClick={() => openScene({ script: mistake.script, lesson: view.lesson, mistake: mistake.id })}
            >
              Open a script that shows it
            </button>
          )}
        </p>
      )}
    </section>
  );
}
