// The edit that proved a place. It shows only on request, since it gives the answer away.
import type { JSX } from "preact";
import type { Finding } from "../../messages/report";
import { type Hunk, hunksOf, patched, withLineFeeds } from "../patch";
import type { Reported } from "../reported";
import type { Session } from "../session";
import { unindented } from "./places";

interface Props {
  finding: Finding;
  reported: Reported;
  session: Session;
}

export function Fix(props: Props): JSX.Element | null {
  const { finding, reported } = props;
  if (!finding.fix) return null;
  const others = reported.revealed.value.filter((other) => other !== finding);
  const isRevealed = others.length < reported.revealed.value.length;
  function toggle(): void {
    reported.revealed.value = isRevealed ? others : [...others, finding];
  }
  return (
    <div class="stack grade-fix">
      <p>
        <button type="button" aria-expanded={isRevealed} onClick={toggle}>
          {isRevealed ? "Hide the edit" : "Show the edit"}
        </button>
      </p>
      {isRevealed && <Edit {...props} hunks={hunksOf(finding.fix)} />}
    </div>
  );
}

function Edit({ finding, reported, session, hunks }: Props & { hunks: Hunk[] }): JSX.Element {
  const graded = withLineFeeds(reported.of.source);
  const mended = patched(graded, hunks);
  const now = withLineFeeds(session.draft.value.source);
  const isApplied = now === mended;
  const isRefused = mended === undefined || (!isApplied && now !== graded);

  function toggle(): void {
    if (isRefused) return;
    session.edit({ source: isApplied ? graded : mended });
    session.target.value = { line: finding.code?.[0]?.line ?? 1, focus: false };
  }

  return (
    <>
      <Diff hunks={hunks} />
      <p class="muted" aria-live="polite">
        {isRefused && "The code has changed since this grade, so the edit cannot be applied. Grade it again first."}
        {isApplied && "The edit is now in your code."}
        {!isRefused && !isApplied && "This is one edit that works. Another may be the better one."}
      </p>
      <p class="row">
        <button type="button" disabled={isRefused} onClick={toggle}>
          {isApplied ? "Undo the edit" : "Apply the edit"}
        </button>
        {now !== graded && (
          <button type="button" onClick={() => session.grade()}>
            Grade the new code
          </button>
        )}
      </p>
    </>
  );
}

/** Shows the changed lines, with one on each side. */
function Diff({ hunks }: { hunks: Hunk[] }): JSX.Element {
  const shown = hunks.flatMap(({ lines }) =>
    lines.filter((_, index) => lines.slice(Math.max(0, index - 1), index + 2).some(({ sign }) => sign !== " ")),
  );
  const texts = unindented(shown.map(({ text }) => text));
  return (
    <pre class="grade-diff">
      {shown.map(({ sign }, index) => {
        const Line = sign === " " ? "span" : sign === "+" ? "ins" : "del";
        return <Line key={index}>{`${sign} ${texts[index]}`}</Line>;
      })}
    </pre>
  );
}
