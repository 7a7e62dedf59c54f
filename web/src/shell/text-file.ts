// Reads a file that the user chose or dropped. Text that cannot be read exactly is refused.
import { signal } from "@preact/signals";
import { messageOf } from "./notices";

export interface Opening {
  /** The most that the text may take as UTF-8. */
  maxBytes: number;
  /** What to do with a file that is over the limit. */
  advice?: string;
  onText(text: string, fileName: string): void;
  onProblem(message: string): void;
}

export const readingFile = signal(false);

const encodingOfMark: Record<string, string> = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" };
const remedy = "Save it as UTF-8, and open it again.";

/** Decodes UTF-8, or UTF-16 with its byte-order mark, as the command line does. It throws the reason if it cannot. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOfMark[bytes.subarray(0, 2).join()] ?? "UTF-8";
  const text = new TextDecoder(encoding).decode(bytes);
  // Letters in the wider encodings can be valid UTF-8, with a NUL beside each.
  if (/^(.\0.\0|\0.\0.|.?\0\0)/s.test(text)) {
    throw new Error(`it is binary, UTF-32, or UTF-16 without a byte-order mark. ${remedy}`);
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (text.includes("\0")) throw new Error(`it is binary, not ${encoding} text.`);
    const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
    const guess = encoding === "UTF-8" ? " The file may be in Windows-1252, which Windows calls ANSI." : "";
    throw new Error(`line ${line} is not ${encoding}.${guess} ${remedy}`);
  }
}

export async function openTextFile(file: File, { maxBytes, advice = "", onText, onProblem }: Opening): Promise<void> {
  readingFile.value = true;
  try {
    // UTF-16 takes up to twice the bytes, and two more for its mark.
    const text = file.size > 2 * maxBytes + 2 ? undefined : decodeText(new Uint8Array(await file.arrayBuffer()));
    if (text !== undefined && new Blob([text]).size <= maxBytes) onText(text, file.name);
    else onProblem(`${file.name} is over the limit of ${maxBytes >> 20} MiB. ${advice}`.trimEnd());
  } catch (error) {
    onProblem(`${file.name} was not opened: ${messageOf(error)}`);
  } finally {
    readingFile.value = false;
  }
}
