// A grade that was started from the debugger, in a few lines, so that the learner keeps their place.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Prose } from "../grade/report/prose";
import { sceneOf } from "../grade/report/scene";
import { headline } from "../grade/report/verdict";
import type { Outcome, Session } from "../grade/session";
import type { Subject } from "../grade/stepping";

export function Regrade({ session }: { session: Session }): JSX.Element {
  const { stepping } = session;
  const [progress, outcome] = [session.progress.value, session.outcome.value];
  // The learner has just come from the outcome that was there already.
  const known = useMemo(() => session.outcome.peek(), [stepping.showing.value, stepping.subject.value]);
  const box = useRef<HTMLElement>(null);
  const isGrading = progress !== undefined;
  useEffect(() => void (isGrading && box.current?.scrollIntoView({ block: "nearest" })), [isGrading]);
  return (
    <section class="debug-regrade" aria-label="New grade" aria-live="polite" aria-busy={isGrading} ref={box}>
      {progress && (
        <p class="note row">
          <b>{progress.label}</b> {progress.detail}
          <button type="button" onClick={() => session.stop()}>
            Stop
          </button>
        </p>
      )}
      {outcome && outcome !== known && <Summary outcome={outcome} session={session} />}
    </section>
  );
}

function Summary({ outcome, session }: { outcome: Outcome; session: Session }): JSX.Element {
  const { stepping } = session;
  if (outcome.type !== "report") {
    return (
      <p class="note warn row">
        <b>There is no verdict.</b>
        <button type="button" onClick={() => stepping.leave()}>
          See why
        </button>
      </p>
    );
  }
  const { report, of } = outcome;
  function stepThrough(subject: Subject): void {
    stepping.start(subject);
    scrollTo({ top: 0 });
  }
  return (
    <div class={`note ${report.verdict === "pass" ? "good" : "bad"}`}>
      <p class="row">
        <b>{headline(report, false)}</b>
        {of.source !== session.draft.value.source && "You have made changes since."}
        <button type="button" onClick={() => stepping.leave()}>
          See the report
        </button>
      </p>
      {report.findings.map((finding, index) => {
        const scene = sceneOf(finding, report);
        return (
          <p key={index} class="row">
            <span>
              <Prose text={finding.message} />
            </span>
            {scene && (
              <button type="button" onClick={() => stepThrough({ scene, finding, source: of.source })}>
                Step through this
              </button>
            )}
          </p>
        );
      })}
    </div>
  );
}
