// The table of calls that drives a cache, which the learner may correct, and the choice among several caches.
import type { JSX, TargetedSubmitEvent } from "preact";
import type { Draft } from "./draft";
import type { Session } from "./session";

type Table = Record<string, string>;

/** The keys of [cache] in a mayfly.toml. */
const calls = ["new", "set", "set_with_ttl", "get", "delete", "has", "peek", "size"];
const types = { keys: ["text", "int"], values: ["int", "text"] };

function regrade(session: Session, changes: Partial<Draft>): void {
  session.edit(changes);
  void session.grade();
}

export function CacheChoice({ names, session }: { names: string[]; session: Session }): JSX.Element {
  return (
    <p class="row">
      <span class="muted">The cache to grade:</span>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === session.draft.value.cache}
          onClick={() => regrade(session, { cache: name, table: {} })}
        >
          {name}
        </button>
      ))}
    </p>
  );
}

export function CacheTable({ table, session }: { table: Table; session: Session }): JSX.Element {
  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    regrade(session, { table: Object.fromEntries(fields.filter(([, value]) => value !== "")) });
  }
  return (
    <form class="stack grade-table" aria-label="The cache's calls" onSubmit={submit}>
      <p class="muted">
        If Mayfly calls your cache wrongly, correct a call, or leave it empty. A ttl is <code>{"{seconds}"}</code> or{" "}
        <code>{"{milliseconds}"}</code>.
      </p>
      {calls.map((name) => (
        <label key={name}>
          <code>{name}</code>
          <input name={name} defaultValue={table[name]} spellcheck={false} autocapitalize="off" autocomplete="off" />
        </label>
      ))}
      {Object.entries(types).map(([name, options]) => (
        <label key={name}>
          <code>{name}</code>
          <select name={name}>
            {options.map((option) => (
              <option key={option} selected={option === table[name]}>
                {option}
              </option>
            ))}
          </select>
        </label>
      ))}
      <p class="row">
        <button type="submit">Grade with this table</button>
        <OwnTableReset session={session} />
      </p>
    </form>
  );
}

/** The way back from the learner's own table, if there is one. */
export function OwnTableReset({ session }: { session: Session }): JSX.Element | null {
  return Object.keys(session.draft.value.table).length === 0 ? null : (
    <button type="button" class="quiet" onClick={() => regrade(session, { table: {} })}>
      Let Mayfly work the table out
    </button>
  );
}
