import type { JSX } from "preact";
import type { Session } from "../engine/session";

/** Asks for the last reply. An empty guess means that the user only wants to see it. */
export function Prediction({ session, onGuess }: { session: Session; onGuess(guess: string): void }): JSX.Element {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onGuess(String(new FormData(event.currentTarget as HTMLFormElement).get("guess")).trim());
  }
  const command = session.view.value?.withheld?.command;
  return (
    <form class="card card-body stack prediction" onSubmit={submit}>
      <label for="guess">
        What will <code>{command ?? "the last command"}</code> reply?
      </label>
      <div class="row">
        <input
          id="guess"
          name="guess"
          class="mono"
          required
          autocomplete="off"
          autocapitalize="off"
          placeholder="A value, a number or nil"
        />
        <button type="submit" class="primary" disabled={command === undefined}>
          Check
        </button>
        <button type="button" class="quiet" disabled={command === undefined} onClick={() => onGuess("")}>
          Show me
        </button>
      </div>
    </form>
  );
}
