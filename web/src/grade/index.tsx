import { type JSX, render } from "preact";
import { useRef } from "preact/hooks";
import { failure, loadReference } from "../engine/client";
import { useKeptScroll } from "../shell/kept-scroll";
import { Lazy } from "../shell/lazy";
import { lessonNamed, lessons, playedLessons } from "../shell/lessons";
import { view } from "../shell/router";
import { readingFile } from "../shell/text-file";
import type { Mount } from "../shell/view";
import { CodePanel } from "./code-panel";
import { type Draft, languages } from "./draft";
import { useKeptFolds } from "./folds";
import { ProbePanel } from "./probe-panel";
import { Result } from "./result";
import { Session, unknownLesson } from "./session";
import { counterpart } from "./starters";
import { followWantedStarter } from "./wanted-starter";
import "./grade.css";
import "./report/report.css";

const choices = Object.entries({ ...languages, other: "Another language" }) as [Draft["language"], string][];

/** Says why the lessons cannot be offered, or why the chosen one cannot be used. */
function LessonProblem({ draft }: { draft: Draft }): JSX.Element | null {
  const [chosen, among] = draft.language === "other" ? [draft.probeLesson, lessons()] : [draft.lesson, playedLessons()];
  if (lessons().length > 0) {
    return chosen && !lessonNamed(chosen, among) ? (
      <p class="note warn" role="alert">
        {unknownLesson(chosen)}
      </p>
    ) : null;
  }
  if (!failure.value) return null;
  return (
    <p class="note warn row" role="alert">
      The lessons cannot be listed. {failure.value}
      <button type="button" onClick={loadReference}>
        Try again
      </button>
    </p>
  );
}

function GradeView({ session }: { session: Session }): JSX.Element {
  const { language } = session.draft.value;
  const root = useRef<HTMLDivElement>(null);
  useKeptFolds(root, session.memory);

  /** Code that Mayfly gave, and that is untouched, is exchanged for the same in the new language. */
  function choose(language: Draft["language"]): void {
    const source = language === "other" ? undefined : counterpart(session.draft.peek().source, language);
    session.edit(source ? { language, source, origin: Date.now() } : { language });
  }

  return (
    <div class="grade" hidden={session.stepping.showing.value} ref={root}>
      <header class="grade-intro">
        <h1>Grade your solution</h1>
        <p class="muted">
          Paste a cache class, or a course's solution, and get the checks of <code>mayfly grade</code>. Your code stays
          in this browser.
        </p>
        <LessonProblem draft={session.draft.value} />
      </header>
      <section class="card grade-program" aria-label="Your program" aria-busy={readingFile.value}>
        <fieldset class="grade-languages">
          <legend class="visually-hidden">Language</legend>
          {choices.map(([value, label]) => (
            <label key={value}>
              <input type="radio" name="grade-language" checked={value === language} onChange={() => choose(value)} />
              {label}
            </label>
          ))}
        </fieldset>
        {language === "other" ? <ProbePanel session={session} /> : <CodePanel session={session} language={language} />}
      </section>
      <Result session={session} />
    </div>
  );
}

const loadDebugger = async () => (await import("../debug/debugger")).Debugger;

/** Both stay in the page once they are there, so that each keeps its place and its undo. */
function Views({ session }: { session: Session }): JSX.Element {
  const { subject, showing } = session.stepping;
  const { reportName, stepsName } = session.memory;
  const shown = showing.value ? stepsName : reportName;
  useKeptScroll(view.value === "grade" ? shown : undefined);
  return (
    <>
      <GradeView session={session} />
      <div hidden={!showing.value}>{subject.value && <Lazy load={loadDebugger} props={{ session }} />}</div>
    </>
  );
}

export const mount: Mount = (root, host) => {
  loadReference();
  const session = new Session(host);
  const unfollow = followWantedStarter(session);
  render(<Views session={session} />, root);
  return () => {
    unfollow();
    session.close();
    render(null, root);
  };
};
