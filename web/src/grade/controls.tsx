import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { lessons } from "./draft";

export function OpenButton(props: { onFile(file: File): void; children: ComponentChildren }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {props.children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Or the same file could not be opened again once it has been edited.
          currentTarget.value = "";
          if (file) props.onFile(file);
        }}
      />
    </>
  );
}

export function LessonOptions(): JSX.Element {
  return (
    <>
      {Object.entries(lessons).map(([lesson, title]) => (
        <option key={lesson} value={lesson}>
          {title}
        </option>
      ))}
    </>
  );
}
