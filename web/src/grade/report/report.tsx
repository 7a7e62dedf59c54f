import type { JSX } from "preact";
import type { Finding, Place } from "../../messages/report";
import { download } from "../../shell/files";
import { CacheChoice, CacheTable, OwnTableReset } from "../cache-table";
import { followLine, lineOf } from "../places";
import type { Reported } from "../reported";
import type { Session } from "../session";
import { Checks } from "./checks";
import { FindingCard } from "./finding";
import { Fix } from "./fix";
import { FirstPlace } from "./places";
import { Prose } from "./prose";
import { sceneOf, withLinks } from "./scene";
import { Verdict } from "./verdict";

// The parts of a draft on which a report depends.
const graded = ["language", "source", "lesson", "cache", "seed", "seconds", "probeLesson", "probe", "output"] as const;

export function ReportView({ reported, session }: { reported: Reported; session: Session }): JSX.Element {
  const { report, of } = reported;
  const facts = session.facts.value?.[report.lesson];
  const isProbe = of.language === "other";
  const { findings, warnings = [] } = report;

  function goTo(place: Place): void {
    const line = lineOf(place);
    session.target.value = { line: followLine(of.source, session.draft.value.source)(line) ?? line, focus: true };
  }

  /** A program that the page cannot run has no lines to show, so its finding opens in the playground. */
  function opener(finding: Finding): (() => void) | undefined {
    const scene = sceneOf(finding, report);
    if (!scene) return undefined;
    return isProbe
      ? () => session.host.openInPlayground(scene)
      : () => session.stepping.start({ scene, finding, source: of.source });
  }

  function cards(shown: Finding[], tone: "bad" | "warn"): JSX.Element[] {
    return shown.map((finding, index) => (
      <FindingCard
        key={index}
        finding={finding}
        tone={tone}
        isFurther={finding !== (findings[0] ?? warnings[0])}
        onOpen={opener(finding)}
        onGoTo={goTo}
      >
        <FirstPlace
          place={finding.code?.[0]}
          search={tone === "bad" && finding.kind !== "missing" ? reported.search.value : "done"}
          onGoTo={goTo}
          onStop={() => session.stopSearch()}
        />
        <Fix finding={finding} reported={reported} session={session} />
      </FindingCard>
    ));
  }

  return (
    <>
      <Verdict report={report} isProbe={isProbe} />
      {graded.some((field) => of[field] !== session.draft.value[field]) && (
        <p class="note warn">You have made changes since this report.</p>
      )}
      {report.caches && <CacheChoice names={report.caches} session={session} />}
      {cards(findings, "bad")}
      {warnings.length > 0 && (
        <section class="stack grade-warnings" aria-label="Warnings">
          <p>
            <b>Warnings.</b> <span class="muted">These are bugs beyond the lesson, and cost no points.</span>
          </p>
          {cards(warnings, "warn")}
        </section>
      )}
      {report.notes.length > 0 && (
        <ul class="stack grade-notes" aria-label="Notes">
          {report.notes.map((note) => (
            <li key={note} class="note">
              <Prose text={note} />
            </li>
          ))}
        </ul>
      )}
      {report.cache ? (
        // A finding's own lines show how the cache was called.
        <details class="card grade-fold" open={findings.length === 0 || Object.keys(of.table).length > 0}>
          <summary>How Mayfly called your cache</summary>
          <div class="card-body stack">
            <p>{report.driven?.split("\n")[0]}</p>
            <CacheTable table={report.cache} session={session} />
          </div>
        </details>
      ) : (
        <OwnTableReset session={session} />
      )}
      {report.checks.length > 0 && <Checks report={report} facts={facts} />}
      <p class="row">
        {facts && !isProbe && !findings.some(({ script }) => script) && (
          <button
            type="button"
            onClick={() =>
              session.stepping.start({ scene: { script: facts.example, lesson: report.lesson }, source: of.source })
            }
          >
            Watch it run a script
          </button>
        )}
        <button type="button" onClick={() => save(reported)}>
          Save the report as JSON
        </button>
      </p>
    </>
  );
}

/** Saves only the edits that are on show. */
async function save({ report, revealed }: Reported): Promise<void> {
  const findings = report.findings.map((each) => (revealed.peek().includes(each) ? each : { ...each, fix: undefined }));
  download("report.json", `${JSON.stringify(await withLinks({ ...report, findings }), null, 2)}\n`);
}
