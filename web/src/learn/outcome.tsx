import { ArrowRight, CircleCheck, Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../engine/client";
import type { Session } from "../engine/session";
import type { Outcome } from "../messages/playground";
import { openInPlayground } from "../shell/router";
import { ReplyText } from "../stage/step";
import { paths, type Stop } from "./paths";
import type { Place } from "./progress";
import { Prose } from "./prose";

/** The engine's answer, with what it was asked about, so that the card never mixes two scripts. */
interface Judged extends Outcome {
  guess: string;
  /** The script and its readings are the stop's own, so the stop's reason is true of it. */
  isAsGiven: boolean;
}

/** Follows the script as it is edited. */
function useOutcome(session: Session, stop: Stop, guess: string): Judged | undefined {
  const [judged, setJudged] = useState<Judged>();
  const { source, view } = session.shown.value ?? {};
  useEffect(() => {
    if (!source || source !== session.source.peek() || source.setup !== undefined) return;
    const isAsGiven = source.script === stop.script && !view?.points.some((p) => p.chosen !== p.options[0]?.id);
    ask(source, "outcome", guess).then(
      (outcome) => setJudged({ ...outcome, guess, isAsGiven }),
      () => {}, // The stage reports a failure of the engine.
    );
  }, [source, guess]);
  return judged;
}

function verdictText({ verdict, guess }: Judged): string {
  if (!guess) return "";
  if (verdict === "wrong") return `No: you said “${guess}”. `;
  return verdict === "allowed" ? `Right: the lesson allows ${guess} too. ` : "Right. ";
}

interface Props extends Place {
  session: Session;
  guess: string;
  onAgain(): void;
}

/** The last reply of the script as it is now, and why. */
export function OutcomeCard({ session, lesson, stop, guess, onAgain }: Props): JSX.Element | null {
  const judged = useOutcome(session, stop, guess);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The form has just left the page, and the focus with it.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [judged === undefined]);
  if (!judged) return null;

  const { last, sentence, verdict, isAsGiven } = judged;
  const { stops } = paths[lesson];
  const next = stops[stops.indexOf(stop) + 1];
  const isRight = verdict !== "wrong";
  return (
    <section class={`card card-body stack outcome ${isRight ? "right" : ""}`} aria-label="Outcome">
      <h2 class="exchange" ref={heading} tabIndex={-1}>
        {isRight ? <CircleCheck /> : <Lightbulb />}
        {last ? (
          <>
            {verdictText(judged)}
            {verdict === "allowed" && <span>Here </span>}
            <code>{last.command}</code> replies <ReplyText reply={last.reply} />
          </>
        ) : (
          "This script has no last reply"
        )}
      </h2>
      <p>{isAsGiven ? <Prose text={stop.reason} /> : sentence}</p>
      <p>
        <b>Try it.</b> <Prose text={stop.experiment} />
      </p>
      <div class="row">
        {next && (
          <a class="button primary" href={`#learn/${lesson}/${next.id}`}>
            Next <ArrowRight />
          </a>
        )}
        {stop.mistake && (
          <button
            type="button"
            onClick={() => openInPlayground({ script: stop.script, lesson, mistake: stop.mistake })}
          >
            See it done wrong
          </button>
        )}
        <button type="button" class="quiet" onClick={onAgain}>
          Predict again
        </button>
      </div>
    </section>
  );
}
