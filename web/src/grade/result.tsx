// The column beside the program: what is going on, then what came of it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Observation } from "../messages/grader";
import type { Undriven } from "../messages/report";
import { CacheChoice, CacheTable } from "./cache-table";
import type { Draft } from "./draft";
import { Bytes } from "./report/bytes";
import { Diagnostic } from "./report/diagnostic";
import { ReportView } from "./report/report";
import type { Lack } from "./run/protocol";
import type { Outcome, Progress, Session } from "./session";

const isInEditor = (): boolean => Boolean(document.activeElement?.closest(".grade-editor"));

export function Result({ session }: { session: Session }): JSX.Element {
  const progress = session.progress.value;
  const outcome = session.outcome.value;
  const section = useRef<HTMLElement>(null);

  // On a phone the result is below the fold, and a screen reader must be led to it.
  useEffect(() => {
    if (!outcome || session.stepping.showing.peek()) return;
    const heading = section.current?.querySelector("h2");
    const isTyping = isInEditor();
    // An outcome that comes back is no news, and leaves the focus where it is.
    if (session.known.has(outcome)) return;
    session.known.add(outcome);
    if (!isTyping) heading?.focus({ preventScroll: true });
    heading?.scrollIntoView({ block: "nearest" });
    if (!isTyping && (heading?.getBoundingClientRect().top ?? 0) > innerHeight / 2) section.current?.scrollIntoView();
  }, [outcome]);

  // The place comes later, and scrolls the editor alone.
  const place = outcome?.type === "report" ? outcome.report.findings[0]?.code?.[0] : undefined;
  useEffect(() => {
    if (!place || session.stepping.showing.peek() || isInEditor()) return;
    session.target.value = { line: place.line, focus: false };
  }, [place]);

  return (
    <section class="stack grade-result" aria-label="Result" aria-busy={progress !== undefined} ref={section}>
      {progress && <Working progress={progress} onStop={() => session.stop()} />}
      {session.outcomes.value.map((each) => (
        <OutcomeView key={each.type} outcome={each} session={session} />
      ))}
      {!progress && !outcome && session.finished.value.length > 0 && (
        <p class="note">Your last result is about another program. It shows again if you bring that program back.</p>
      )}
      {!progress && !outcome && <Waiting language={session.draft.value.language} />}
      <p class="visually-hidden" role="status">
        {progress?.label ?? (outcome && "The result is ready.")}
      </p>
    </section>
  );
}

function Waiting({ language }: { language: Draft["language"] }): JSX.Element {
  return (
    <div class="stack grade-waiting">
      <h2>Your report will appear here</h2>
      {language === "other" ? (
        <p>
          One run shows where a reply is wrong. For every check, run <code>mayfly grade</code> on your own computer.
        </p>
      ) : (
        <p>
          Mayfly makes thousands of calls of a cache class, with a faked clock. A course's program gets as many commands
          on its standard input.
        </p>
      )}
      <ul>
        <li>Where the lesson leaves a point open, every reading passes.</li>
        <li>A wrong reply comes with a short script that shows it, and why it is wrong.</li>
        <li>You get the rule, a hint and the faulty line. An edit that mends it shows only if you ask.</li>
      </ul>
    </div>
  );
}

function Working({ progress, onStop }: { progress: Progress; onStop(): void }): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div class="card card-body stack grade-working" ref={card}>
      <div class="row">
        <h2>{progress.label}</h2>
        <span class="muted">{progress.detail}</span>
        <button type="button" onClick={onStop}>
          Stop
        </button>
      </div>
      {progress.share === undefined ? (
        <progress key="unknown" aria-label={progress.label} />
      ) : (
        <progress key="known" aria-label={progress.label} value={progress.share} />
      )}
    </div>
  );
}

function OutcomeView({ outcome, session }: { outcome: Outcome; session: Session }): JSX.Element {
  switch (outcome.type) {
    case "report":
      return <ReportView reported={outcome} session={session} />;
    case "undriven":
      return <NotDriven undriven={outcome.undriven} session={session} />;
    case "run":
      return <SingleRun observation={outcome.observation} />;
    case "build":
      return (
        <Message title="It does not compile">
          <Diagnostic text={outcome.message} />
        </Message>
      );
    case "lacks":
      return <Lacking what={outcome.what} similar={outcome.similar} />;
    case "failed":
      return (
        <Message title="Mayfly could not do the job">
          <pre>{outcome.message}</pre>
          <p>This is no verdict on your program. If a file did not load, check the connection and try again.</p>
        </Message>
      );
    case "stopped":
      return (
        <Message title="Stopped">
          <p>There is no verdict.</p>
        </Message>
      );
  }
}

function NotDriven({ undriven, session }: { undriven: Undriven; session: Session }): JSX.Element {
  const { reason, output, table, caches } = undriven;
  // The calls that Mayfly tried come after an empty line.
  const [sentence = "", calls] = reason.replace(/^(?!main\.)./, (first) => first.toUpperCase()).split("\n\n");
  return (
    <Message title={reason ? "There is no verdict on this cache" : "This file holds several caches"}>
      {reason && <p>{sentence.replace(/\w$/, "$&.")}</p>}
      {calls && <pre>{calls.replace(/^ {4}/gm, "")}</pre>}
      {output && <Diagnostic text={output} />}
      {caches && <CacheChoice names={caches} session={session} />}
      {table && <CacheTable table={table} session={session} />}
    </Message>
  );
}

function Lacking({ what, similar }: Lack): JSX.Element {
  const elsewhere = (
    <>
      run <code>mayfly grade</code> on your own computer, or choose “Another language” and bring back its output.
    </>
  );
  if (!similar) {
    return (
      <Message title="The page cannot run this program">
        <p>
          It uses <strong>{what}</strong>, and the page has no such thing. That says nothing against your program, so
          there is no verdict.
        </p>
        <p>If it really needs this, {elsewhere}</p>
      </Message>
    );
  }
  return (
    <Message title="The program uses a name that the page does not know">
      <p>
        It uses <strong>{what}</strong>.{" "}
        {similar.length > 0 ? `Did you mean ${similar.join(" or ")}?` : "Check the spelling."}
      </p>
      <p>
        There is no verdict. The page runs one file, with no packages and only a part of the standard library. If the
        name is right, {elsewhere}
      </p>
    </Message>
  );
}

function Message({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="card card-body stack grade-message">
      <h2 tabIndex={-1}>{title}</h2>
      {children}
    </div>
  );
}

function SingleRun({ observation: { ending, detail, stdout, stderr } }: { observation: Observation }): JSX.Element {
  const titles = {
    exited: "It ran to the end",
    crashed: `It ended with ${detail}`,
    "timed-out": "It was stopped at the time limit",
    flooded: `It was stopped after 8 MiB of ${detail}`,
  };
  const text = (bytes: Uint8Array): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return (
    <Message title={titles[ending]}>
      <figure>
        <figcaption>Standard output</figcaption>
        <pre>
          <Bytes text={text(stdout)} />
        </pre>
      </figure>
      {stderr.length > 0 && (
        <figure>
          <figcaption>Standard error</figcaption>
          <Diagnostic text={text(stderr.subarray(-4000))} />
        </figure>
      )}
    </Message>
  );
}
