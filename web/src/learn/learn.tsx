import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Editor } from "../editor/editor";
import { Session } from "../engine/session";
import type { Source } from "../messages/playground";
import { EarlierVersions } from "../shell/earlier-versions";
import { amendEntry, path } from "../shell/router";
import { useSaving } from "../shell/saving";
import { recallNumber, remember } from "../shell/tab-memory";
import { Stage } from "../stage/stage";
import { OutcomeCard } from "./outcome";
import { PathEnd } from "./path-end";
import { paths } from "./paths";
import { Prediction } from "./prediction";
import { addressOf, type Place, placeAt, progressAt, rememberPlace } from "./progress";
import { Prose } from "./prose";
import { Trail } from "./trail";
import "./learn.css";

function StopView({ lesson, stop }: Place): JSX.Element {
  const progress = progressAt(lesson, stop);
  function savedSource(): Source {
    const { script, readings, guess } = progress.current.peek();
    return { script, readings, lesson, setup: guess === undefined ? stop.setup : undefined };
  }
  const stepName = `learn.${addressOf({ lesson, stop })}.step`;
  const [session] = useState(() => {
    const created = new Session();
    created.open({ ...savedSource(), step: recallNumber(stepName) });
    return created;
  });
  useSaving(() => {
    const { script, readings } = session.source.value;
    const saved = progress.current.peek();
    if (readings !== saved.readings) progress.edit({ readings });
    // A guess was about the script as it was, and is not held against another.
    if (script !== saved.script) progress.edit({ script, guess: saved.guess && "" });
  });
  useSaving(() => {
    const selection = session.selection.value;
    remember(stepName, "step" in selection ? selection.step : session.view.value?.step);
  });
  function showSaved(): void {
    if (progress.current.peek().guess) progress.edit({ guess: "" });
    session.open(savedSource());
  }
  function restore(): void {
    progress.replace({ script: stop.script });
    showSaved();
  }
  function setGuess(guess: string | undefined): void {
    progress.edit({ guess, done: true });
    session.change(savedSource(), { step: undefined });
  }
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that led here has just left the page, and the focus with it.
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  const [isAskedAgain, setAskedAgain] = useState(false);
  function askAgain(): void {
    setAskedAgain(true);
    setGuess(undefined);
  }

  const { title, stops } = paths[lesson];
  const { script, guess } = progress.current.value;
  return (
    <div class="workbench">
      <div class="stack">
        <div class="idea">
          <p class="eyebrow">
            {title} · {stops.indexOf(stop) + 1} of {stops.length}
          </p>
          <h1 ref={heading} tabIndex={-1}>
            {stop.title}
          </h1>
          <p>
            <Prose text={stop.idea} />
          </p>
        </div>
        <Editor session={session} />
        <EarlierVersions draft={progress} field="script" noun="script" onBack={showSaved} />
        {script !== stop.script && (
          <button type="button" class="quiet restore" onClick={restore}>
            Restore the script
          </button>
        )}
      </div>
      <div class="stack">
        {guess === undefined ? (
          <Prediction session={session} takesFocus={isAskedAgain} onGuess={setGuess} />
        ) : (
          <>
            <OutcomeCard session={session} lesson={lesson} stop={stop} guess={guess} onAgain={askAgain} />
            <PathEnd lesson={lesson} stop={stop} />
          </>
        )}
        <Stage session={session} />
      </div>
    </div>
  );
}

/** The guided paths, at "#learn/LESSON/STOP". */
export function Learn(): JSX.Element {
  const named = path.value;
  const place = placeAt(named);
  const address = addressOf(place);
  // The address names the stop, so that Back and a reload return to it even once it is done.
  useLayoutEffect(() => {
    amendEntry(`#learn/${address}`);
    path.value = address;
    rememberPlace(address);
  }, [named, address]);
  return (
    <div class="learn">
      <Trail {...place} />
      <StopView key={address} {...place} />
    </div>
  );
}
