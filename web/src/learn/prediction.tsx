import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../engine/session";

interface Props {
  session: Session;
  takesFocus: boolean;
  onGuess(guess: string): void;
}

/** Asks for the last reply. An empty guess means that the user only wants to see it. */
export function Prediction({ session, takesFocus, onGuess }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (takesFocus && field.current?.focus()), [takesFocus]);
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
          ref={field}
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
