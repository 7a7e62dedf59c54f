import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../shell/dialog";
import { currentId, type Draft, deleteDraft, drafts, openDraft } from "./drafts";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function titleOf({ script }: Draft): string {
  const start = script.slice(0, 200).trim();
  return start.replace(/\s*\n\s*/g, " · ") || "Empty script";
}

export function DraftList({ onClose }: { onClose(): void }): JSX.Element {
  const [list, setList] = useState(drafts);
  const [doomed, setDoomed] = useState("");

  function open(id: string, draft: Draft): void {
    if (id !== currentId.value) openDraft(id, draft);
    onClose();
  }

  function remove(id: string): void {
    // The first press only asks.
    if (id === doomed) deleteDraft(id);
    setDoomed(id);
    setList(drafts());
  }

  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p class="muted">This browser keeps every script that you edit or open.</p>
      <ul class="drafts">
        {list.map(([id, draft]) => (
          <li key={id}>
            <button type="button" class="quiet draft" onClick={() => open(id, draft)}>
              <span class="mono">{titleOf(draft)}</span>
              <span class="muted">{id === currentId.value ? "Open now" : when.format(draft.savedAt)}</span>
            </button>
            {id !== currentId.value && (
              <button type="button" class="quiet" onClick={() => remove(id)}>
                {id === doomed ? "Delete for good" : <Trash2 role="img" aria-label={`Delete ${titleOf(draft)}`} />}
              </button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
