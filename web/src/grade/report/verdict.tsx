// How a report opens: PASS or FAIL, what a pass did not test, and what to do next.
import type { JSX } from "preact";
import type { Report } from "../../messages/report";
import { labelOf, lessonNamed, playedLessons } from "../../shell/lessons";
import { Mark } from "./mark";
import { Prose } from "./prose";

export function headline({ verdict, findings, warnings = [] }: Report, isProbe: boolean): string {
  const counted = (count: number, noun: string): string => (count === 1 ? `one ${noun}` : `${count} ${noun}s`);
  if (verdict !== "pass") return findings.length > 0 ? `FAIL: ${counted(findings.length, "thing")} to fix` : "FAIL";
  const pass = isProbe ? "PASS on this probe" : "PASS";
  return warnings.length > 0 ? `${pass}, with ${counted(warnings.length, "warning")}` : pass;
}

export function Verdict({ report, isProbe }: { report: Report; isProbe: boolean }): JSX.Element {
  const lesson = lessonNamed(report.lesson, playedLessons());
  // To mend the one finding goes without saying.
  const next = report.next?.startsWith("Mend the finding") ? undefined : report.next;
  return (
    <div class="card grade-opening">
      <div class={`grade-verdict ${report.verdict === "pass" ? "good" : "bad"}`}>
        <Mark status={report.verdict} />
        <div>
          <h2 tabIndex={-1}>{headline(report, isProbe)}</h2>
          {lesson && <p class="muted">{labelOf(lesson)}</p>}
        </div>
      </div>
      {(report.untested || next) && (
        <div class="card-body stack">
          {report.untested && (
            <p>
              <b>Not tested:</b> <Prose text={`${report.untested}.`} />
            </p>
          )}
          {next && (
            <p>
              <b>Next:</b> <Prose text={next} />
            </p>
          )}
        </div>
      )}
    </div>
  );
}
