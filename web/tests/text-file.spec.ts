import { decodeText } from "../src/shell/text-file";
import { expect, test } from "./fixture";

const text = "NOW 1\nPUT café 1\nPUT cafè 2\n";
const utf16 = (content: string): Buffer => Buffer.from(content, "utf16le");

test("a file in UTF-8, or in UTF-16 with its mark, is read exactly", () => {
  for (const content of [text, "", "a", "PUT a \ufffd", "*2\r\n$3\r\nGET\r\n$1\r\n\0\r\n"]) {
    const marked = `\ufeff${content}`;
    for (const bytes of [Buffer.from(content), Buffer.from(marked), utf16(marked), utf16(marked).swap16()]) {
      expect(decodeText(bytes)).toBe(content);
    }
  }
});

test("any other file is refused, with the name of its encoding", () => {
  for (const [bytes, reason] of [
    [Buffer.from(text, "latin1"), /line 2 is not UTF-8.*Windows-1252/],
    [Buffer.from(`\xef\xbb\xbf${text}`, "latin1"), /line 2 is not UTF-8/],
    [utf16("PUT a 1"), /UTF-16 without a byte-order mark/],
    [utf16(text).swap16(), /UTF-16 without a byte-order mark/],
    [utf16("\ufeff\0P\0U\0T\0"), /UTF-32/],
    [utf16("\ufeffPUT a \ud800!"), /line 1 is not UTF-16LE/],
    [Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), /binary/],
  ] as const) {
    expect(() => decodeText(bytes)).toThrow(reason);
  }
});
