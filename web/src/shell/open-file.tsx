// Lets the user choose a text file, and reads it.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { messageOf } from "./notices";

interface Props {
  /** The most that the text may take as UTF-8. */
  maxBytes: number;
  /** What to do with a file that is over the limit. */
  advice?: string;
  onText(text: string, fileName: string): void;
  onProblem(message: string): void;
}

export const readingFile = signal(false);

/** Reads a file as an editor or PowerShell saved it. FileReader, unlike File.text, obeys a UTF-16 byte-order mark. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

async function open(file: File, { maxBytes, advice = "", onText, onProblem }: Props): Promise<void> {
  readingFile.value = true;
  try {
    // UTF-16 takes up to twice the bytes, and two more for its mark.
    const text = file.size > 2 * maxBytes + 2 ? undefined : await readText(file);
    if (text !== undefined && new Blob([text]).size <= maxBytes) onText(text, file.name);
    else onProblem(`${file.name} is over the limit of ${maxBytes >> 20} MiB. ${advice}`.trimEnd());
  } catch (error) {
    onProblem(`${file.name} could not be read: ${messageOf(error)}`);
  } finally {
    readingFile.value = false;
  }
}

/** The hidden input, for a control that clicks `picker` itself. */
export function FilePicker({ picker, ...props }: Props & { picker: RefObject<HTMLInputElement | null> }): JSX.Element {
  return (
    <input
      ref={picker}
      type="file"
      hidden
      onChange={({ currentTarget }) => {
        const file = currentTarget.files?.[0];
        // Or the same file could not be opened again once it has been edited.
        currentTarget.value = "";
        if (file) void open(file, props);
      }}
    />
  );
}

export function OpenButton({ children, ...props }: Props & { children: ComponentChildren }): JSX.Element {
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
