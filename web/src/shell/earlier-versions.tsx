import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Version } from "./earlier";
import type { KeptDraft } from "./kept-draft";

interface Props<Draft extends object> {
  draft: KeptDraft<Draft>;
  field: keyof Draft;
  /** What the field holds, as "code". */
  noun: string;
  onBack?(): void;
}

const sentences: Record<Version["cause"], (noun: string) => string> = {
  replaced: (noun) => `Your earlier ${noun} was replaced.`,
  tab: (noun) => `Your ${noun} from another tab is kept.`,
  link: (noun) => `Your edit of a link's ${noun} is kept.`,
};

/** Offers back each version of a field that was set aside. */
export function EarlierVersions<Draft extends object>({ draft, field, noun, onBack }: Props<Draft>): JSX.Element {
  const [doomed, setDoomed] = useState<string | undefined>(undefined);
  function bringBack(version: Version): void {
    draft.bringBack(field, version);
    onBack?.();
  }
  return (
    <>
      {draft.earlier(field).map((version) => (
        <div key={version.text} class="note row earlier">
          <p>
            {sentences[version.cause](noun)}
            <span class="mono muted">{version.text.trimStart().slice(0, 120)}</span>
          </p>
          <button type="button" onClick={() => bringBack(version)}>
            Bring it back
          </button>
          <button
            type="button"
            class="quiet"
            onClick={() => (doomed === version.text ? draft.discard(field, version) : setDoomed(version.text))}
            onBlur={() => setDoomed(undefined)}
          >
            {doomed === version.text ? "Delete for good" : "Delete"}
          </button>
        </div>
      ))}
    </>
  );
}
