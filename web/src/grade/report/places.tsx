import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Place } from "../../messages/report";
import type { Reported } from "../reported";

export function rangeOf({ line, end, proven, at = line, adds }: Place): string {
  if (!proven) return end > line ? `Lines ${line}–${end}` : `Line ${line}`;
  if (!adds) return `Line ${at}`;
  return at > line ? `After line ${at - 1}` : `Before line ${at}`;
}

/** Drops the indentation that some lines share. */
export function unindented(lines: string[]): string[] {
  const shared = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  return lines.map((text) => text.slice(shared));
}

/** A place's lines with their numbers. The proven one is marked, or else the gap where something is lacking. */
function Excerpt({ place: { line, end, at, adds, excerpt = [] } }: { place: Place }): JSX.Element {
  const row = (label: string, text: string, isMarked: boolean): JSX.Element => {
    const Row = isMarked ? "mark" : "span";
    return <Row key={label}>{`${label.padStart(String(end).length)}  ${text}`}</Row>;
  };
  const rows = unindented(excerpt).map((text, offset) => row(`${line + offset}`, text, !adds && line + offset === at));
  if (adds && at) rows.splice(at - line, 0, row("+", "…", true));
  return <code class="grade-excerpt">{rows}</code>;
}

type GoTo = (place: Place) => void;

function PlaceButton({ place, hasExcerpt, onGoTo }: { place: Place; hasExcerpt?: boolean; onGoTo: GoTo }): JSX.Element {
  return (
    <button type="button" class="grade-place" onClick={() => onGoTo(place)}>
      <span>
        <b>{rangeOf(place)}</b>
        {place.function && ` in ${place.function}`}
        {place.runBy && <span class="muted">, run by line {place.runBy} of the script</span>}
      </span>
      {hasExcerpt && <Excerpt place={place} />}
    </button>
  );
}

interface Props {
  place: Place | undefined;
  search: Reported["search"]["value"];
  onGoTo: GoTo;
  onStop(): void;
}

/** The one place that a finding shows, or how the search for it stands. */
export function FirstPlace({ place, search, onGoTo, onStop }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  function stop(): void {
    box.current?.focus({ preventScroll: true });
    onStop();
  }
  return (
    <div class="grade-places" aria-live="polite" tabIndex={-1} ref={box}>
      {search === "going" && (
        <p class="row grade-seeking">
          <span class="muted">Looking for the faulty line…</span>
          <button type="button" class="quiet" onClick={stop}>
            Stop looking
          </button>
        </p>
      )}
      {search === "stopped" && (
        <p class="muted">The search for the faulty line did not finish. A new grade repeats it.</p>
      )}
      {place && (
        <p>
          <b>{place.proven ? "Proven:" : "Best guess:"}</b>{" "}
          {place.proven ? `${place.proof}.` : <span class="muted">this place is not proven, and may be innocent.</span>}
        </p>
      )}
      {place && <PlaceButton place={place} hasExcerpt onGoTo={onGoTo} />}
    </div>
  );
}

export function OtherGuesses({ places, onGoTo }: { places: Place[]; onGoTo: GoTo }): JSX.Element | null {
  if (places.length === 0) return null;
  return (
    <div class="grade-places">
      <p>
        <b>Other guesses:</b>
      </p>
      {places.map((place) => (
        <PlaceButton key={place.line} place={place} onGoTo={onGoTo} />
      ))}
    </div>
  );
}
