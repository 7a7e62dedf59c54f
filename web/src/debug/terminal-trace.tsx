// The debugger for `mayfly grade --open`. The program ran in the terminal, so nothing here can be edited.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Session as Playback } from "../engine/session";
import { languageOfFile } from "../grade/language";
import { Prose } from "../grade/report/prose";
import type { Scene } from "../messages/link";
import type { Opened } from "../messages/trace";
import { openScene } from "../play/drafts";
import { useKeptScroll } from "../shell/kept-scroll";
import { notify } from "../shell/notices";
import { openInPlayground } from "../shell/router";
import { useSaving } from "../shell/saving";
import { recall, recallNumber, remember } from "../shell/tab-memory";
import { Board } from "./board";
import { Code } from "./code";
import { chosenStep, outputOf } from "./lines";

const gone =
  "The program's code is not in this link, and the mayfly grade --open that served it cannot be reached. " +
  "Here is the finding without the code.";

/** The tab keeps what it fetched, since the command may have ended by the next reload. */
async function fetchOpened(name: string, signal: AbortSignal): Promise<Opened> {
  const known = recall(`trace.${name}`) as Opened | undefined;
  if (known?.trace) return known;
  const response = await fetch(`traces/${name}`, { signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const opened: Opened = await response.json();
  remember(`trace.${name}`, opened);
  return opened;
}

export function TerminalTrace({ scene: { trace: name = "", ...scene } }: { scene: Scene }): JSX.Element {
  const playback = useMemo(() => new Playback(), []);
  const [opened, setOpened] = useState<Opened>();
  useKeptScroll(`trace.${name}`);
  useSaving(() => {
    const step = chosenStep(playback);
    if (step !== undefined) remember(`trace.${name}.step`, step);
  });

  useEffect(() => {
    const showing = new AbortController();
    const address = location.hash;
    document.title = "Step by step · Mayfly";
    fetchOpened(name, showing.signal).then(
      (answer) => {
        const step = recallNumber(`trace.${name}.step`) ?? answer.finding.diverges ?? scene.step;
        playback.open({ ...scene, step, mistake: undefined, output: outputOf(answer.trace) });
        setOpened(answer);
      },
      () => {
        if (showing.signal.aborted || location.hash !== address) return;
        // Any change of address clears a notice.
        addEventListener("hashchange", () => notify(gone), { once: true });
        openScene(scene);
        location.replace("#play");
      },
    );
    return () => showing.abort();
  }, [name]);

  if (!opened) {
    return (
      <p class="page" role="status">
        Loading…
      </p>
    );
  }
  const { finding, trace } = opened;
  return (
    <div class="page stack debug">
      <header class="debug-head">
        <h1>Step by step</h1>
        <p class="muted">
          <Prose text={finding.message} />
        </p>
      </header>
      <Board playback={playback} trace={trace} finding={finding} readOnly>
        <Code
          files={trace.sources}
          languageOf={languageOfFile}
          trace={playback.view.value && trace}
          step={playback.view.value?.step ?? 0}
          place={finding.code?.[0]}
          status="Read-only"
        />
      </Board>
      <footer class="row debug-foot">
        <p class="muted">
          This ran in your terminal. Edit the code there, and run <code>mayfly grade --open</code> again. <kbd>←</kbd>{" "}
          and <kbd>→</kbd> step.
        </p>
        <button type="button" onClick={() => openInPlayground({ ...scene, step: playback.step })}>
          Open in Play
        </button>
      </footer>
    </div>
  );
}
