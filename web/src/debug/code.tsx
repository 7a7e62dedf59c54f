// The learner's code, with the selected step's lines lit and the finding's place marked.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Language } from "../grade/draft";
import { Editor } from "../grade/editor";
import type { LineMark, Target } from "../grade/marks";
import { followLine, lineOf, marksOfPlace, moved } from "../grade/places";
import { Diagnostic } from "../grade/report/diagnostic";
import { rangeOf } from "../grade/report/places";
import type { Place } from "../messages/report";
import type { SourceLine, Trace } from "../messages/trace";
import { crashAt, entries, mainLine } from "./lines";

interface Props {
  /** The text of each file as it is now, which may be later than the trace. */
  files: Record<string, string>;
  languageOf(file: string): Language | undefined;
  trace: Trace | undefined;
  step: number;
  /** Its lines are those of `files`. */
  place: Place | undefined;
  /** Whether the place is still being sought. */
  isSeeking?: boolean;
  onChange?(source: string, isWhole: boolean): void;
  onSubmit?(): void;
  /** What stands beside the title. */
  status?: ComponentChildren;
  /** What stands under the code. */
  children?: ComponentChildren;
}

export function Code(props: Props): JSX.Element {
  const { files, trace, step, place, onChange } = props;
  const names = Object.keys(files);
  const [at, setAt] = useState<Target & { file: string }>();
  const file = at && names.includes(at.file) ? at.file : (names[0] ?? "");
  const lines = trace?.steps[step]?.lines ?? [];
  const follow = (name: string) => followLine(trace?.sources[name] ?? "", files[name] ?? "");

  function goTo({ file, line }: SourceLine): void {
    setAt({ file, line: follow(file)(line) ?? line, focus: false });
  }

  // A new trace of the same step moves nothing, since the learner is then typing here.
  useLayoutEffect(() => {
    const main = trace && mainLine(trace, step, place);
    if (main) goTo(main);
  }, [step, trace === undefined]);

  const crash = trace && crashAt(trace, step);
  const traced = lines.filter((line) => line.file === file).map(({ line }): LineMark => ({ line, kind: "ran" }));
  if (crash?.file === file) traced.push({ line: crash.line, kind: "fault", note: "it crashed here" });
  const marks = [...(place?.file === file ? marksOfPlace(place) : []), ...moved(traced, follow(file))];

  return (
    <section class="card debug-code" aria-label="Your code">
      <div class="card-head">
        <h2>Your code</h2>
        {names.length > 1 ? (
          <select
            aria-label="File"
            value={file}
            onChange={({ currentTarget }) =>
              goTo(lines.find((line) => line.file === currentTarget.value) ?? { file: currentTarget.value, line: 1 })
            }
          >
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          !onChange && <code class="muted">{file}</code>
        )}
        <p class="keyspace-summary" role="status">
          {props.status}
        </p>
      </div>
      <div class="debug-jumps">
        <p>
          <span class="debug-key ran">{step === 0 ? "Ran at the start" : "Ran in this step"}</span>
          {entries(lines).map((entry) => (
            <button key={`${entry.line} ${entry.file}`} type="button" class="quiet" onClick={() => goTo(entry)}>
              {entry.function ?? (names.length > 1 ? entry.file : "top level")}
            </button>
          ))}
          {trace && lines.length === 0 && <span class="muted">no line was seen</span>}
        </p>
        {place && (
          <p>
            <span class="debug-key place">{place.proven ? "Proven" : "Best guess"}</span>
            <button type="button" class="quiet" onClick={() => setAt({ ...place, line: lineOf(place), focus: true })}>
              {rangeOf(place)}
              {names.length > 1 && ` of ${place.file}`}
            </button>
          </p>
        )}
        {props.isSeeking && <p class="muted">Looking for the faulty line…</p>}
      </div>
      <Editor
        source={files[file] ?? ""}
        language={props.languageOf(file)}
        marks={marks}
        target={at}
        describedBy={onChange && "debug-keys"}
        onChange={onChange}
        onSubmit={props.onSubmit}
      />
      {props.children}
      {trace?.notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {trace?.fault?.detail && step >= trace.fault.step && <Detail label="Standard error" text={trace.fault.detail} />}
    </section>
  );
}

/** A compiler's or a program's message. */
export function Detail({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="debug-detail" aria-label={label} tabIndex={0}>
      <Diagnostic text={text.trimEnd()} />
    </section>
  );
}
