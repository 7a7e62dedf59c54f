// Where a solution that the page can run is written, opened and sent off.
import type { JSX } from "preact";
import { EarlierVersions } from "../shell/earlier-versions";
import { download } from "../shell/files";
import { LessonOptions, lessons, playedLessons } from "../shell/lessons";
import { notify } from "../shell/notices";
import { OpenButton } from "../shell/open-file";
import { type Language, maxSeconds, maxSourceBytes } from "./draft";
import { Editor } from "./editor";
import { fileNames, languageOfFile } from "./language";
import { marksOfReport } from "./places";
import type { Session } from "./session";
import { starterOf, wrongCaches } from "./starters";

export function CodePanel({ session, language }: { session: Session; language: Language }): JSX.Element {
  const { source, lesson, script } = session.draft.value;
  const outcome = session.report.value;
  const marks = outcome ? marksOfReport(outcome.report, outcome.of.source, source) : [];

  function open(text: string, fileName: string): void {
    const found = languageOfFile(fileName) ?? (/\.txt$|^[^.]*$/i.test(fileName) ? language : undefined);
    if (!found) {
      notify(
        `${fileName} is not Python (.py), JavaScript (.js) or TypeScript (.ts). Choose “Another language” to check it by its output.`,
      );
      return;
    }
    session.replace({ source: text, language: found });
  }

  function tryWrongCache(): void {
    session.replace({ source: wrongCaches[language], lesson: "" });
    void session.grade();
  }

  /** Code that another tab left behind while it showed “Another language” still belongs in this panel. */
  function stay(): void {
    if (session.draft.value.language === "other") session.edit({ language });
  }

  return (
    <>
      <div class="row grade-tools">
        <OpenButton maxBytes={maxSourceBytes} onText={open} onProblem={notify}>
          Open a file
        </OpenButton>
        {source.trim() === "" && (
          <button type="button" class="primary" onClick={tryWrongCache}>
            Try a cache with a bug
          </button>
        )}
        <span class="row grade-keep">
          <button type="button" class="quiet" disabled={!source} onClick={() => download(fileNames[language], source)}>
            Save
          </button>
          <button type="button" class="quiet" disabled={!source} onClick={() => session.share()}>
            Share
          </button>
        </span>
      </div>
      <Starters session={session} language={language} />
      <EarlierVersions draft={session.kept} field="source" noun="code" onBack={stay} />
      <Editor
        source={source}
        language={language}
        marks={marks}
        target={session.target.value}
        describedBy="grade-keys"
        onChange={(text, isWhole) => (isWhole ? session.paste(text, language) : session.type(text, false))}
        onSubmit={() => session.grade()}
      />
      <div class="row grade-go">
        <button type="button" class="primary" onClick={() => session.grade()}>
          Grade
        </button>
        <select
          aria-label="Lesson"
          value={lesson}
          onChange={({ currentTarget }) => session.edit({ lesson: currentTarget.value, lessonIsStarters: false })}
        >
          <option value="">Detect the lesson</option>
          <LessonOptions chosen={lesson} among={playedLessons()} />
        </select>
        {script && (
          <button type="button" onClick={() => session.stepping.resume()}>
            Step through
          </button>
        )}
        <span id="grade-keys" class="muted">
          <kbd>Ctrl</kbd>+<kbd>Enter</kbd> grades. <kbd>Esc</kbd>, <kbd>Tab</kbd> leaves the editor.
        </span>
      </div>
      <OwnInput session={session} />
      <Settings session={session} />
    </>
  );
}

function Starters({ session, language }: { session: Session; language: Language }): JSX.Element {
  return (
    <div class="row grade-starters">
      <span class="muted">Or begin from a starter:</span>
      {lessons()
        .filter(({ id }) => starterOf(id, language))
        .map(({ id, title }) => (
          <button
            key={id}
            type="button"
            value={id}
            aria-label={`${title} starter`}
            onClick={() => session.beginFromStarter(id, language)}
          >
            {title}
          </button>
        ))}
    </div>
  );
}

function OwnInput({ session }: { session: Session }): JSX.Element {
  return (
    <details class="grade-more">
      <summary>Try it on your own input</summary>
      <div class="stack">
        <EarlierVersions draft={session.kept} field="input" noun="input" />
        <label class="field">
          Standard input
          <textarea
            rows={5}
            spellcheck={false}
            autocapitalize="off"
            value={session.draft.value.input}
            onInput={({ currentTarget }) => session.edit({ input: currentTarget.value })}
          />
        </label>
        <div class="row">
          <button type="button" onClick={() => session.runOnce()}>
            Run once
          </button>
          <button
            type="button"
            class="quiet"
            onClick={() => session.kept.replace({ input: session.host.playgroundScript() })}
          >
            Use the playground's script
          </button>
        </div>
      </div>
    </details>
  );
}

function Settings({ session }: { session: Session }): JSX.Element {
  const number = (name: "seed" | "seconds", label: string, min: number, max: number): JSX.Element => (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        step={min}
        defaultValue={session.draft.value[name]}
        onChange={({ currentTarget }) => {
          if (currentTarget.checkValidity()) session.edit({ [name]: currentTarget.valueAsNumber });
        }}
        onBlur={({ currentTarget }) => {
          currentTarget.valueAsNumber = session.draft.value[name];
        }}
      />
    </label>
  );
  return (
    <details class="grade-more">
      <summary>Seed and time limit</summary>
      <div class="row">
        {number("seed", "Seed, from 1", 1, Number.MAX_SAFE_INTEGER)}
        {number("seconds", `Seconds per run, up to ${maxSeconds}`, 0.1, maxSeconds)}
      </div>
    </details>
  );
}
