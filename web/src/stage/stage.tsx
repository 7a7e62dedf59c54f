import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { failure } from "../engine/client";
import type { Session } from "../engine/session";
import { Keyspace } from "./keyspace";
import { SeenKeys } from "./seen-keys";
import { OpenPoint, StepCard } from "./step";
import { Timeline } from "./timeline";
import "./stage.css";

export const seenOrigin =
  "What the program answered when its keys were read back. It may store more than a read shows.";
const actedOrigin = "Not the program: this is Mayfly's own store, acting out the likely cause.";

export function Failure({ session }: { session: Session }): JSX.Element {
  return (
    <div class="card card-body stack failure" role="alert">
      <h2>{failure.value}</h2>
      <p>Your script is safe. Check the connection and try again. Mayfly needs a browser with WebAssembly.</p>
      <button type="button" onClick={() => session.retry()}>
        Try again
      </button>
    </div>
  );
}

/** Shows a session's selected step: its sentence, the timeline and the keyspace. */
export function Stage({ session }: { session: Session }): JSX.Element {
  useLayoutEffect(() => session.follow(), [session]);
  const view = session.view.value;
  if (failure.value) return <Failure session={session} />;
  if (!view) {
    return (
      <p class="card card-body muted" role="status">
        Starting the engine…
      </p>
    );
  }
  const { correct, wrong, seen } = view;
  const isBeside = Boolean(wrong ?? seen);
  return (
    <>
      {view.problem && (
        <p class="note warn" role="alert">
          {view.problem}
        </p>
      )}
      <StepCard session={session} view={view} />
      <Timeline
        session={session}
        side="correct"
        view={view}
        run={correct}
        title={isBeside ? "Correct run" : "Timeline"}
      />
      {seen && (
        <Timeline
          session={session}
          side="seen"
          view={view}
          run={seen}
          title="Seen in the program"
          origin={seenOrigin}
        />
      )}
      {wrong && (
        <Timeline
          session={session}
          side="wrong"
          view={view}
          run={wrong}
          title="With the mistake"
          origin={view.comparison?.fromProgram ? actedOrigin : undefined}
        />
      )}
      {view.points.map((point) => (
        <OpenPoint key={point.id} session={session} point={point} />
      ))}
      {/* Its values, counts and times left are the very replies that a prediction asks for. */}
      {view.withheld ? (
        <p class="muted">The rest of the script runs, and the keyspace shows, once you have answered.</p>
      ) : (
        <div class="keyspaces">
          <Keyspace
            session={session}
            side="correct"
            keys={correct.keyspace}
            title={isBeside ? "Correct keyspace" : "Keyspace"}
          />
          {seen && <SeenKeys seen={seen} />}
          {wrong && <Keyspace session={session} side="wrong" keys={wrong.keyspace} title="Keyspace with the mistake" />}
        </div>
      )}
    </>
  );
}
