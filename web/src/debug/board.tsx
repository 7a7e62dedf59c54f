// One step of a script: the learner's lines and variables, beside the correct store.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Editor as ScriptEditor } from "../editor/editor";
import { failure } from "../engine/client";
import type { Session as Playback } from "../engine/session";
import type { Finding } from "../messages/report";
import type { Trace } from "../messages/trace";
import { Keyspace } from "../stage/keyspace";
import { SeenKeys } from "../stage/seen-keys";
import { Failure, seenOrigin } from "../stage/stage";
import { Timeline } from "../stage/timeline";
import { Exchange } from "./exchange";
import { Variables } from "./variables";
import "./debug.css";

interface Props {
  playback: Playback;
  /** Absent until there is one for this script. */
  trace: Trace | undefined;
  /** The finding, while its script and its code are as they were graded. */
  finding: Finding | undefined;
  /** Whether the code has been edited since the trace was made. */
  isStale?: boolean;
  readOnly?: boolean;
  /** Whether a cache's calls show as code, which cannot be edited. */
  asCode?: boolean;
  /** The card with the learner's code. */
  children: ComponentChildren;
}

export function Board(props: Props): JSX.Element {
  const { playback, trace, finding, isStale = false, readOnly = false, asCode = false, children } = props;
  useLayoutEffect(() => playback.follow(), [playback]);
  const view = playback.view.value;
  const hasVariables = !readOnly || trace?.steps.some(({ variables }) => variables.length > 0);
  return (
    <div class={`debug-board ${isStale ? "stale" : ""}`}>
      {failure.value && <Failure session={playback} />}
      {!view && !failure.value && (
        <p class="card card-body step muted" role="status">
          Starting the engine…
        </p>
      )}
      {view && !failure.value && <Exchange playback={playback} view={view} trace={trace} finding={finding} />}
      {children}
      {view && (
        <div class="debug-stores">
          {hasVariables || !view.seen ? <Variables trace={trace} step={view.step} /> : <SeenKeys seen={view.seen} />}
          <Keyspace session={playback} side="correct" keys={view.correct.keyspace} title="A correct store" />
        </div>
      )}
      <ScriptEditor session={playback} readOnly={readOnly || asCode} />
      {view && (
        <div class="stack debug-timelines">
          <Timeline session={playback} side="correct" view={view} run={view.correct} title="Correct run" />
          {view.seen && (
            <Timeline
              session={playback}
              side="seen"
              view={view}
              run={view.seen}
              title="Seen in the program"
              origin={seenOrigin}
            />
          )}
        </div>
      )}
    </div>
  );
}
