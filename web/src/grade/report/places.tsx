import type { JSX } from "preact";
import type { Place } from "../../messages/report";

export function rangeOf({ line, end }: Place): string {
  return end > line ? `Lines ${line}–${end}` : `Line ${line}`;
}

/** Numbers a place's lines, and drops the indentation that they share. */
function excerptOf({ line, end, excerpt = [] }: Place): string {
  const shared = Math.min(...excerpt.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const number = (offset: number): string => String(line + offset).padStart(String(end).length);
  return excerpt.map((text, offset) => `${number(offset)}  ${text.slice(shared)}`).join("\n");
}

interface Props {
  places: Place[];
  /** The likeliest place stands alone, with its source. */
  isFirst?: boolean;
  onGoTo(place: Place): void;
}

/** Where to look in the code. Each place is a button that goes there. */
export function Places({ places, isFirst, onGoTo }: Props): JSX.Element | null {
  if (places.length === 0) return null;
  return (
    <div class="grade-places">
      <p>
        <b>{isFirst ? "Where to look:" : "Or at:"}</b>{" "}
        {isFirst && <span class="muted">A line may be missing, too.</span>}
      </p>
      {places.map((place) => (
        <button key={place.line} type="button" onClick={() => onGoTo(place)}>
          <span>
            <b>{rangeOf(place)}</b>
            {place.function && ` in ${place.function}`}
            {place.runBy && <span class="muted">, run by line {place.runBy} of the script</span>}
          </span>
          {isFirst && <code class="grade-excerpt">{excerptOf(place)}</code>}
        </button>
      ))}
    </div>
  );
}
