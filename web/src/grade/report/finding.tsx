import type { JSX } from "preact";
import type { Finding, Place } from "../../messages/report";
import { Diagnostic } from "./diagnostic";
import { Places } from "./places";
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
  onOpen?: () => void;
  onGoTo(place: Place): void;
}

export function FindingCard({ finding, tone, onOpen, onGoTo }: Props): JSX.Element {
  const { why, conditions = [], contrast, rule, hint = "", candidates } = finding;
  const isCause = hint.startsWith(likelyCause);
  return (
    <article class={`card card-body stack grade-finding grade-${tone}`}>
      <p class="row grade-finding-kind">
        <span class={`badge ${tone}`}>{kinds[finding.kind]}</span>
        <span class="mono muted">{candidates.join(" or ")}</span>
      </p>
      <h3>
        <Prose text={finding.message} />
      </h3>
      {finding.script && <Script finding={finding} />}
      {[why, ...conditions].map(
        (sentence) =>
          sentence && (
            <p key={sentence}>
              <Prose text={sentence} />
            </p>
          ),
      )}
      {finding.detail && <Diagnostic text={finding.detail} />}
      {onOpen && (
        <p>
          <button type="button" class={tone === "bad" ? "primary" : undefined} onClick={onOpen}>
            See it step by step <span aria-hidden="true">→</span>
          </button>
        </p>
      )}
      {rule && <Advice term="Rule:" text={rule} />}
      {hint && (
        <Advice term={isCause ? likelyCause : "Hint:"} text={isCause ? hint.slice(likelyCause.length).trim() : hint} />
      )}
      <Places places={finding.code ?? []} onGoTo={onGoTo} />
      {contrast && (
        <details class="grade-contrast">
          <summary>A nearby script that your program gets right</summary>
          <pre>{contrast}</pre>
        </details>
      )}
    </article>
  );
}

function Advice({ term, text }: { term: string; text: string }): JSX.Element {
  return (
    <p class="grade-advice">
      <b>{term}</b> <Prose text={text} />
    </p>
  );
}
