// The Grade view's debugger, where the code and the script can be edited, and run again as they are.
import { ArrowLeft } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { fileNames } from "../grade/language";
import { followLine, placeNow } from "../grade/places";
import { Prose } from "../grade/report/prose";
import type { Reported } from "../grade/reported";
import type { Outcome, Refused, Session } from "../grade/session";
import type { Subject } from "../grade/stepping";
import type { Finding } from "../messages/report";
import { EarlierVersions } from "../shell/earlier-versions";
import { share } from "../shell/share";
import { Board } from "./board";
import { Code, Detail } from "./code";
import { LiveTrace, type Traced } from "./live";
import { Regrade } from "./regrade";

/** The subject's finding as the report has it now, since its place may have come after the debugger opened. */
function inReport(subject: Subject | undefined, reported: Reported | undefined): Finding | undefined {
  if (!subject?.finding || reported?.of.source !== subject.source) return undefined;
  const { message, script } = subject.finding;
  return reported.report.findings.find((other) => other.message === message && other.script === script);
}

function summary({ trace: { steps, fault } }: Traced): string {
  const wrong = steps.findIndex(({ status }) => status === "fail");
  if (fault && fault.step <= Math.max(wrong, 0))
    return `It stops at ${fault.step ? `step ${fault.step}` : "the start"}`;
  if (wrong > 0) return `Wrong reply at step ${wrong}`;
  return steps.slice(1).every(({ status }) => status === "pass") ? "Every reply is right" : "No reply was judged wrong";
}

export function Debugger({ session }: { session: Session }): JSX.Element {
  const live = useMemo(() => new LiveTrace(session), [session]);
  useLayoutEffect(() => live.follow(), [live]);
  const { playback } = live;
  const { stepping } = session;
  const subject = stepping.subject.value;
  const { source, language: chosen, script, scriptLesson } = session.draft.value;
  const language = chosen === "other" ? "python" : chosen;

  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (stepping.showing.value) heading.current?.focus({ preventScroll: true });
  }, [stepping.showing.value, subject]);

  const traced = live.traced.value?.script === script ? live.traced.value : undefined;
  const [progress, problem] = [live.progress.value, live.problem.value];
  const isStale = traced?.source !== source;
  const isRight = traced && !traced.trace.fault && traced.trace.steps.every(({ status }) => status !== "fail");
  const finding = subject?.scene.script === script ? subject.finding : undefined;
  const isMended = finding && isRight && source !== subject?.source;
  const latest = inReport(subject, session.report.value);
  const place = (latest?.code ?? subject?.finding?.code)?.[0];
  const hasCalls = playback.source.value.code !== undefined;
  const [isEditing, setEditing] = useState(false);
  const scene = () => ({ ...playback.source.peek(), step: playback.step });

  return (
    <div class="stack debug">
      <header class="debug-head">
        <button type="button" class="quiet" onClick={() => stepping.leave()}>
          <ArrowLeft /> Report
        </button>
        <h1 tabIndex={-1} ref={heading}>
          Step by step
        </h1>
        <p class="muted">{finding && !isMended && <Prose text={finding.message} />}</p>
        <button type="button" class="primary" onClick={() => session.grade()}>
          Grade again
        </button>
      </header>
      <Regrade session={session} />
      <EarlierVersions draft={session.kept} field="script" noun="script" />
      <Board
        playback={playback}
        trace={traced?.trace}
        finding={source === subject?.source ? finding : undefined}
        isStale={isStale}
        asCode={hasCalls && !isEditing}
      >
        <Code
          files={{ [fileNames[language]]: source }}
          languageOf={() => language}
          trace={traced?.trace}
          step={playback.view.value?.step ?? 0}
          place={isMended ? undefined : placeNow(place, followLine(subject?.source ?? "", source))}
          isSeeking={!place && latest && session.report.value?.search.value === "going"}
          onChange={(text, isWhole) => session.type(text, isWhole)}
          onSubmit={() => session.grade()}
          status={
            progress
              ? [progress.label, progress.detail].join(" ")
              : traced && !problem && <span class={`badge ${isRight ? "good" : "bad"}`}>{summary(traced)}</span>
          }
        >
          {problem && <Problem problem={problem} onRetry={() => live.retry()} />}
        </Code>
      </Board>
      <EarlierVersions draft={session.kept} field="source" noun="code" />
      <footer class="row debug-foot">
        <p id="debug-keys" class="muted">
          Edit the code or the script, and it runs again. <kbd>F8</kbd> and <kbd>Shift</kbd>+<kbd>F8</kbd> step.{" "}
          <kbd>Ctrl</kbd>+<kbd>Enter</kbd> in the code grades. <kbd>Esc</kbd>, <kbd>Tab</kbd> leaves it.
        </p>
        {hasCalls && (
          <button type="button" onClick={() => setEditing(!isEditing)}>
            {isEditing ? "Show the calls as code" : "Edit the calls"}
          </button>
        )}
        <button
          type="button"
          onClick={() => session.host.openInPlayground({ ...scene(), mistake: subject?.scene.mistake })}
        >
          Open in Play
        </button>
        <button type="button" onClick={() => share(scene())}>
          Share the script
        </button>
        <button type="button" onClick={() => session.share({ language, script, scriptLesson })}>
          Share it with my code
        </button>
      </footer>
    </div>
  );
}

function Problem({ problem, onRetry }: { problem: Outcome | Refused; onRetry(): void }): JSX.Element {
  return (
    <div class="debug-problem" role="alert">
      <p class="note warn row">
        {problem.type === "build" && "It does not compile yet, so it was not run."}
        {problem.type === "lacks" && `It uses ${problem.what}, and the page has no such thing.`}
        {problem.type === "refused" && problem.message}
        {problem.type === "failed" && (
          <>
            Nothing was run: {problem.message.replace(/\.$/, "")}.
            <button type="button" onClick={onRetry}>
              Try again
            </button>
          </>
        )}
      </p>
      {problem.type === "build" && <Detail label="The compiler's message" text={problem.message} />}
    </div>
  );
}
