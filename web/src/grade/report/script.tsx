// A finding's script, numbered, with the grader's notes beside their lines.
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Finding } from "../../messages/report";
import { Bytes } from "./bytes";

export function Script({ finding }: { finding: Finding }): JSX.Element {
  const lines = (finding.example ?? finding.script).replace(/\n$/, "").split("\n");
  const [unfolded, setUnfolded] = useState<Finding>();
  const all = lines.map((_, index) => index + 1);
  const numbers = unfolded === finding ? all : (finding.shown ?? all);
  const unfold = (): void => setUnfolded(finding);
  return (
    <ol class="grade-script" aria-label="Script">
      {numbers.map((number, index) => (
        <Fragment key={number}>
          <Gap lines={number - (numbers[index - 1] ?? 0) - 1} onUnfold={unfold} />
          <Line finding={finding} number={number} command={lines[number - 1] ?? ""} />
        </Fragment>
      ))}
      <Gap lines={lines.length - (numbers.at(-1) ?? 0)} onUnfold={unfold} />
    </ol>
  );
}

function Gap({ lines, onUnfold }: { lines: number; onUnfold(): void }): JSX.Element | null {
  if (lines === 0) return null;
  return (
    <li class="grade-gap">
      <button type="button" class="quiet muted" title="Show the whole script" onClick={onUnfold}>
        {lines === 1 ? "1 line" : `${lines} lines`} not shown
      </button>
    </li>
  );
}

function Line({ finding, number, command }: { finding: Finding; number: number; command: string }): JSX.Element {
  const { expected, got, returns, returned } = finding;
  const values = returned ? [returns, returned] : finding.values;
  const isWrong = number === finding.line;
  return (
    <li value={number} data-line={number} class={isWrong ? "grade-wrong" : undefined}>
      <code>{command}</code>
      <div class="grade-line-notes">
        {number === finding.contrastLine && finding.contrastNote && <p class="good">{finding.contrastNote}</p>}
        {number === finding.diverges && finding.divergence && <p class="warn">{finding.divergence}</p>}
      </div>
      {isWrong && (finding.example ? returned : expected || got) && (
        <dl>
          <dt>Expected</dt>
          <dd>{values?.[0] ?? <Bytes text={expected} />}</dd>
          <dt>{returned ? "Yours returned" : "Yours printed"}</dt>
          <dd>{values?.[1] ?? <Bytes text={got} />}</dd>
        </dl>
      )}
    </li>
  );
}
