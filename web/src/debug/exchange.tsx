// The selected command: the controls that move through the script, and the program's reply beside the correct one.
import type { JSX } from "preact";
import type { Session as Playback } from "../engine/session";
import type { Step as Command, View } from "../messages/playground";
import type { Finding } from "../messages/report";
import type { Fault, Step, Trace } from "../messages/trace";
import { ReplyText } from "../stage/step";
import { Transport } from "../stage/transport";

const verdicts: Record<Step["status"], { word: string; tone: string }> = {
  pass: { word: "right reply", tone: "good" },
  fail: { word: "wrong reply", tone: "bad" },
  skip: { word: "not judged", tone: "" },
};

interface Props {
  playback: Playback;
  view: View;
  trace: Trace | undefined;
  finding: Finding | undefined;
}

export function Exchange({ playback, view, trace, finding }: Props): JSX.Element {
  const { current } = view;
  const step = trace?.steps[view.step];
  const fault = trace?.fault;
  return (
    <section class="card step" aria-label="Selected step">
      <Transport session={playback} view={view} />
      <div class="step-story" aria-live="polite" aria-atomic="true">
        <p class="exchange">
          <code>{current ? current.code || current.command || `Line ${current.line}` : "Start"}</code>
          <span class="clock-reading">clock {view.clock}</span>
        </p>
        {current && !current.silent && <Replies command={current} step={step} />}
        {current && finding && <Remarks finding={finding} line={current.line} />}
        {fault && view.step >= fault.step ? (
          <FaultNote fault={fault} step={view.step} />
        ) : (
          <p class="debug-sentence">
            <span class="muted">In a correct store:</span> {view.correct.sentence}
          </p>
        )}
      </div>
    </section>
  );
}

function Replies({ command: { reply, other }, step }: { command: Command; step: Step | undefined }): JSX.Element {
  const { word, tone } = verdicts[step?.status ?? "skip"];
  // Two replies that read alike can differ in their bytes, as in a line end.
  const needsBytes = other?.value === reply.value && other.wire !== reply.wire;
  const isAnotherReading = step?.status === "pass" && other?.wire !== reply.wire;
  return (
    <p class="exchange">
      <span>
        <span class="muted">Correct</span> <ReplyText reply={needsBytes ? { ...reply, value: reply.wire } : reply} />
      </span>
      {step && other && (
        <span>
          <span class="muted">Yours</span>{" "}
          <ReplyText reply={needsBytes ? { ...other, value: other.wire } : other} tone={tone} />{" "}
          <span class={`debug-verdict ${tone}`}>{isAnotherReading ? "also right" : word}</span>
        </span>
      )}
    </p>
  );
}

/** What the grader's experiments showed of one line of the script. */
function Remarks({ finding, line }: { finding: Finding; line: number }): JSX.Element {
  return (
    <>
      {/* A remark may start with a key, which keeps its case. Beside the code, "this line" could mean the program's. */}
      {line === finding.diverges && finding.divergence && (
        <p class="note warn">
          Script line {line}: {finding.divergence}.
        </p>
      )}
      {line === finding.contrastLine && finding.contrastNote && (
        <p class="note">
          Script line {line}: {finding.contrastNote}.
        </p>
      )}
    </>
  );
}

function FaultNote({ fault, step }: { fault: Fault; step: number }): JSX.Element {
  return (
    <p class="note bad">
      {fault.step === 0 && "Even with no commands at all: "}
      {fault.step > 0 && step > fault.step && `It got no further than step ${fault.step}. `}
      {fault.message}
    </p>
  );
}
