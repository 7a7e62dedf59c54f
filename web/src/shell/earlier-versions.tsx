import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { singleClick } from "./clicks";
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

const when = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

// More would push the field out of sight.
const unfoldedRows = 2;

/** Versions of one program start alike, so this tells them apart. */
function detailsOf({ text, at }: Version): string {
  const lines = text.trimEnd().split("\n").length;
  return `${lines} ${lines === 1 ? "line" : "lines"}${at ? `, ${when.format(at)}` : ""}`;
}

/** Offers back each version of a field that was set aside. */
export function EarlierVersions<Draft extends object>({ draft, field, noun, onBack }: Props<Draft>): JSX.Element {
  // A deleted version keeps its row, and Undo takes the place of Delete, so that pressing twice loses nothing.
  const [deleted, setDeleted] = useState<{ version: Version; row: number }[]>([]);
  const rows = draft.earlier(field);
  for (const { version, row } of deleted) {
    if (!rows.some(({ text }) => text === version.text)) rows.splice(row, 0, version);
  }
  const without = ({ text }: Version): typeof deleted => deleted.filter(({ version }) => version.text !== text);
  const dismiss = (version: Version): void => setDeleted(without(version));

  function bringBack(version: Version): void {
    draft.bringBack(field, version);
    onBack?.();
  }
  function remove(version: Version): void {
    draft.discard(field, version);
    setDeleted([...without(version), { version, row: rows.indexOf(version) }].sort((a, b) => a.row - b.row));
  }
  function undo(version: Version): void {
    draft.keep(field, version);
    dismiss(version);
  }

  const notes = rows.map((version) => {
    const isDeleted = deleted.some((each) => each.version === version);
    const [first, second] = isDeleted ? [dismiss, undo] : [bringBack, remove];
    return (
      <div key={version.text} class="note row earlier">
        <p>
          {isDeleted ? `This ${noun} was deleted.` : sentences[version.cause](noun)}
          <span class="muted details">{detailsOf(version)}</span>
          <span class="mono muted">{version.text.trimStart().slice(0, 120)}</span>
        </p>
        <span class="row">
          <button type="button" class={isDeleted ? "quiet" : undefined} onClick={singleClick(() => first(version))}>
            {isDeleted ? "Dismiss" : "Bring it back"}
          </button>
          <button type="button" class={isDeleted ? undefined : "quiet"} onClick={singleClick(() => second(version))}>
            {isDeleted ? "Undo" : "Delete"}
          </button>
        </span>
      </div>
    );
  });
  return (
    <>
      {notes.slice(0, unfoldedRows)}
      {notes.length > unfoldedRows && (
        <details class="earlier-fold">
          <summary>Older versions ({notes.length - unfoldedRows})</summary>
          <div class="stack">{notes.slice(unfoldedRows)}</div>
        </details>
      )}
    </>
  );
}
