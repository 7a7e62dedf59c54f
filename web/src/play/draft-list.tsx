import { signal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { singleClick } from "../shell/clicks";
import { Dialog } from "../shell/dialog";
import { type Draft, drafts, keepDraft, latestDraft, newId, removeDraft } from "./draft-store";
import { currentId, openDraft } from "./drafts";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

// Only the page holds these, so that deleting a draft does make room in storage.
const deleted = signal<[string, Draft][]>([]);

function remove(id: string): void {
  const draft = latestDraft(id);
  if (draft) deleted.value = [...deleted.value, [id, draft]];
  removeDraft(id);
}

function restore(id: string, draft: Draft): void {
  deleted.value = deleted.value.filter(([, each]) => each !== draft);
  // A tab that had the draft open may have saved it again.
  keepDraft(latestDraft(id) ? newId() : id, draft);
}

function titleOf({ script }: Draft): string {
  const start = script.slice(0, 200).trim();
  return start.replace(/\s*\n\s*/g, " · ") || "Empty script";
}

/** What tells apart the drafts of one script. */
function detailsOf({ lesson, mistake, output }: Draft): string[] {
  return [lesson, mistake, output !== undefined && "a program's replies"].flatMap((detail) => detail || []);
}

export function DraftList({ onClose }: { onClose(): void }): JSX.Element {
  // A deleted draft keeps its row, so that no other bin moves under the pointer.
  const rows = [...drafts(), ...deleted.value].sort(([, a], [, b]) => b.savedAt - a.savedAt);

  function open(id: string): void {
    openDraft(id);
    onClose();
  }

  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p class="muted">
        This browser keeps every script that you edit or open. You can undo a deletion until you reload or close the
        page.
      </p>
      <ul class="drafts">
        {rows.map(([id, draft]) => {
          const isDeleted = deleted.value.some(([, each]) => each === draft);
          const isOpen = id === currentId.value && !isDeleted;
          const status = isOpen ? "Open now" : when.format(draft.savedAt);
          return (
            <li key={`${id} ${draft.savedAt}`}>
              <button type="button" class="quiet draft" disabled={isDeleted} onClick={() => open(id)}>
                <span class="mono">{titleOf(draft)}</span>
                <span class="muted">{isDeleted ? "Deleted" : [status, ...detailsOf(draft)].join(" · ")}</span>
              </button>
              {!isOpen && (
                <button
                  type="button"
                  class={isDeleted ? undefined : "quiet"}
                  aria-label={`${isDeleted ? "Undo deleting" : "Delete"} ${titleOf(draft)}`}
                  onClick={singleClick(() => (isDeleted ? restore(id, draft) : remove(id)))}
                >
                  {isDeleted ? "Undo" : <Trash2 />}
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
