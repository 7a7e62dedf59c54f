import type { ComponentChildren, JSX } from "preact";
import type { Finding, Place } from "../../messages/report";
import { Diagnostic } from "./diagnostic";
import { OtherGuesses } from "./places";
import { Prose } from "./prose";
import { Script } from "./script";

const kinds: Record<Finding["kind"], string> = {
  mistake: "Wrong reply",
  unexplained: "Wrong reply",
  missing: "Not written yet",
  build: "Does not compile",
  crash: "Crash",
  timeout: "Timeout",
  "output-limit": "Too much output",
  format: "Format",
  nondeterministic: "Not repeatable",
};

const likelyCause = "Likely cause:";

interface Props {
  finding: Finding;
  /** A warning costs no points, so it is not red. */
  tone: "bad" | "warn";
  /** A further finding shows its heading alone, until it is opened. */
  isFurther: boolean;
  onOpen?: () => void;
  onGoTo(place: Place): void;
  /** Its place in the code. */
  children: ComponentChildren;
}

export function FindingCard(props: Props): JSX.Element {
  const { finding, tone, isFurther } = props;
  const heading = (
    <h3>
      <Prose text={finding.message} />
    </h3>
  );
  if (isFurther) {
    return (
      <article class={`card grade-finding grade-${tone}`}>
        <details class="grade-fold grade-further">
          <summary>{heading}</summary>
          <div class="card-body stack">
            <Evidence {...props} />
          </div>
        </details>
      </article>
    );
  }
  return (
    <article class={`card card-body stack grade-finding grade-${tone}`}>
      {heading}
      <Evidence {...props} />
    </article>
  );
}

function Evidence({ finding, tone, onOpen, onGoTo, children }: Props): JSX.Element {
  const { why, conditions = [], contrast, rule, hint = "", candidates, code = [] } = finding;
  const isCause = hint.startsWith(likelyCause);
  // The rule stands in for a missing why, unless it only says that a program should not crash or hang.
  const needsRule = !why && !["crash", "timeout", "output-limit"].includes(finding.kind);
  const ruleText = rule && <Advice term="Rule:" text={rule} />;
  const isUncertain = candidates.length > 1;
  const hintText = hint && (
    <Advice term={isCause ? likelyCause : "Hint:"} text={isCause ? hint.slice(likelyCause.length).trim() : hint} />
  );
  return (
    <>
      {finding.script && <Script finding={finding} />}
      {finding.detail && <Diagnostic text={finding.detail} />}
      {(why || conditions.length > 0) && (
        <p>
          <Prose text={[...conditions, why].join(" ").trim()} />
        </p>
      )}
      {needsRule && ruleText}
      {!isUncertain && hintText}
      {children}
      {onOpen && (
        <p>
          <button type="button" class={tone === "bad" ? "primary" : undefined} onClick={onOpen}>
            See it step by step <span aria-hidden="true">→</span>
          </button>
        </p>
      )}
      <details class="grade-more">
        <summary>More on this</summary>
        <div class="stack">
          <p class="row grade-finding-kind">
            <span class={`badge ${tone}`}>{kinds[finding.kind]}</span>
            <span class="mono muted">{candidates.join(" or ")}</span>
          </p>
          {!needsRule && ruleText}
          {isUncertain && hintText}
          <OtherGuesses places={code.slice(1)} onGoTo={onGoTo} />
          {contrast && !finding.example && (
            <figure>
              <figcaption>A nearby script that your program gets right</figcaption>
              <pre>{contrast}</pre>
            </figure>
          )}
        </div>
      </details>
    </>
  );
}

function Advice({ term, text }: { term: string; text: string }): JSX.Element {
  return (
    <p class="grade-advice">
      <b>{term}</b> <Prose text={text} />
    </p>
  );
}
