import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="card" aria-labelledby={heading} onClose={onClose}>
      <form method="dialog" class="card-head">
        <h2 id={heading}>{title}</h2>
        <button type="submit" class="quiet">
          Close
        </button>
      </form>
      <div class="card-body stack">{children}</div>
    </dialog>
  );
}
