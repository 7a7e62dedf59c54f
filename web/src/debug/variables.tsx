import type { JSX } from "preact";
import type { Step, Trace, Variable } from "../messages/trace";
import { LinkedLists } from "./linked-lists";

function absence(trace: Trace | undefined, step: number): string {
  if (!trace) return "They appear when your program has run this script.";
  if (!trace.steps[step]) return "Your program did not get this far.";
  if (trace.steps[step].cut) return "They could not be read, because the traced run was stopped.";
  return "There are none to show. Mayfly shows the variables that outlive a command, in Python, JavaScript and TypeScript.";
}

function moment(now: Step, before: Step | undefined): string {
  if (now.cut) return "while it was still running";
  if (!before) return "before any command";
  const changed = now.variables.filter((variable) => variable.changed).length;
  const isRelinked = JSON.stringify(now.lists) !== JSON.stringify(before.lists);
  return `${changed || (isRelinked ? "only a list" : "none")} changed in this step`;
}

/** The program's lasting variables after a step, and the linked lists that they lead to. */
export function Variables({ trace, step }: { trace: Trace | undefined; step: number }): JSX.Element {
  const now = trace?.steps[step];
  const { variables = [], lists = [] } = now ?? {};
  return (
    <>
      {trace?.steps.some((each) => each.lists) && <LinkedLists lists={lists} />}
      <div class="card debug-variables">
        <div class="card-head">
          <h2>Your variables</h2>
          {now && variables.length > 0 && <p class="keyspace-summary">{moment(now, trace?.steps[step - 1])}</p>}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <section aria-label="Your variables" tabIndex={0}>
          {variables.length === 0 && <p class="muted card-body">{absence(trace, step)}</p>}
          <ul>
            {variables.map((variable) => (
              <Row key={variable.name} variable={variable} />
            ))}
          </ul>
        </section>
      </div>
    </>
  );
}

function Row({ variable: { name, text, changed, was } }: { variable: Variable }): JSX.Element {
  return (
    <li class={changed ? "changed" : undefined}>
      <code>
        <b>{name}</b> = {text}
      </code>{" "}
      {changed && (
        <span class="debug-was">
          {was === undefined ? (
            "new"
          ) : (
            <>
              was <code>{was}</code>
            </>
          )}
        </span>
      )}
    </li>
  );
}
