// The end of a report, folded away: the score, every command and check, and the readings that the program was seen to take.
import type { JSX } from "preact";
import type { LessonFacts } from "../../messages/grader";
import type { Check, Report } from "../../messages/report";
import { Commands } from "./commands";
import { Mark, statuses } from "./mark";
import { Prose } from "./prose";

type Points = LessonFacts["points"];

export function Checks({ report, facts }: { report: Report; facts: LessonFacts | undefined }): JSX.Element {
  const figures = [
    report.progress && `score\u00a0${Math.floor(100 * report.score + 1e-6)}%`,
    report.commands > 0 && `${report.commands.toLocaleString("en")} commands`,
    `seed\u00a0${report.seed}`,
  ];
  return (
    <details class="card grade-fold grade-details">
      <summary>Commands and checks</summary>
      {report.checks.length > 1 && <p class="muted grade-figures">{figures.filter(Boolean).join(" · ")}</p>}
      {report.progress && <Commands progress={report.progress} facts={facts} />}
      {(["fail", "pass", "skip"] as const).map((status) => (
        <Group key={status} status={status} checks={report.checks.filter((check) => check.status === status)} />
      ))}
      <Readings readings={report.readings} points={facts?.points ?? {}} />
    </details>
  );
}

function Group({ status, checks }: { status: Check["status"]; checks: Check[] }): JSX.Element | null {
  if (checks.length === 0) return null;
  return (
    <details class="grade-fold grade-checks">
      <summary>
        <Mark status={status} />
        {checks.length} {statuses[status].word}
      </summary>
      <ul class="grade-list">
        {checks.map(({ name, rule, reason }) => (
          <li key={name}>
            <code>{name}</code>
            {rule && (
              <span class="muted">
                <Prose text={rule} />
              </span>
            )}
            {reason && (
              <i class="muted">
                <Prose text={reason} />
              </i>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Readings({ readings, points }: { readings: Report["readings"]; points: Points }): JSX.Element | null {
  const chosen = Object.entries(readings);
  if (chosen.length === 0) return null;
  return (
    <details class="grade-fold grade-readings">
      <summary>Your readings of points that the lesson leaves open</summary>
      <ul class="grade-list">
        {chosen.map(([id, option]) => (
          <li key={id}>
            <span class="muted">
              <Prose text={points[id]?.question ?? id} />
            </span>
            <span>
              <Prose text={points[id]?.options[option] ?? option} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
