// Lets the user choose a text file.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { type Opening, openTextFile } from "./text-file";

/** The hidden input, for a control that clicks `picker` itself. */
export function FilePicker({
  picker,
  ...props
}: Opening & { picker: RefObject<HTMLInputElement | null> }): JSX.Element {
  return (
    <input
      ref={picker}
      type="file"
      hidden
      onChange={({ currentTarget }) => {
        const file = currentTarget.files?.[0];
        // Or the same file could not be opened again once it has been edited.
        currentTarget.value = "";
        if (file) void openTextFile(file, props);
      }}
    />
  );
}

export function OpenButton({ children, ...props }: Opening & { children: ComponentChildren }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {children}
      </button>
      <FilePicker picker={picker} {...props} />
    </>
  );
}
