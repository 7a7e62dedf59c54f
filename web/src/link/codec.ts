// Version 1 of a share link: "#v1." and the unpadded base64url form of raw-deflated JSON.
import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";
import { maxScriptBytes } from "../limits";
import type { Held, HeldKey, Scene } from "../messages/link";
import type { EntriesOf } from "../messages/schema";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const heldKeySchema = v.object({
  name: v.string(),
  value: v.optional(v.string(), ""),
  ttl: v.optional(v.string(), ""),
} satisfies EntriesOf<HeldKey>);

// Go spells a list that was never added to as null.
const heldSchema = v.object({ line: count, keys: v.nullish(v.array(heldKeySchema), []) } satisfies EntriesOf<Held>);

export const sceneSchema = v.object({
  script: v.optional(v.string(), ""),
  lesson: v.optional(v.string()),
  step: v.optional(count),
  mistake: v.optional(v.string()),
  output: v.optional(v.string()),
  held: v.optional(v.array(heldSchema)),
  readings: v.optional(v.record(v.string(), v.string())),
  code: v.optional(v.record(v.string(), v.string())),
  trace: v.optional(v.pipe(v.string(), v.regex(/^\w+$/))),
} satisfies EntriesOf<Scene>);

const linkSchema = v.object({
  ...sceneSchema.entries,
  /** The view to open with `state`, in place of the playground. */
  view: v.optional(v.picklist(["grade", "lab"])),
  state: v.optional(v.unknown()),
});

export type Link = v.InferOutput<typeof linkSchema>;

/** A link that cannot be made or opened. Its message is for the user. */
export class LinkError extends Error {}

// Chromium opens no address longer than 2 MiB.
const maxFragmentLength = 2_000_000;
// JSON spells a line end in two bytes, so a script at the limit needs room beyond it.
const maxUnpackedBytes = 2 * maxScriptBytes;
// Deflate expands about a thousandfold at most, so small pieces bound the work done past the limit.
const pieceBytes = 1024;

const tooLarge = "This link unpacks to more than the playground's limit of 8 MiB, so it was not opened.";

export function isLink(fragment: string): boolean {
  return /^#v\d+\./.test(fragment);
}

export async function encodeLink(link: v.InferInput<typeof linkSchema>): Promise<string> {
  const json = new Blob([JSON.stringify(link)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const fragment = `#v1.${fromUint8Array(new Uint8Array(packed), true)}`;
  if (json.size > maxUnpackedBytes || fragment.length > maxFragmentLength) {
    throw new LinkError("This is too large for a link, which holds 2 MB once packed. Save it as a file instead.");
  }
  return fragment;
}

export async function decodeLink(fragment: string): Promise<Link> {
  if (!fragment.startsWith("#v1.")) {
    throw new LinkError(
      "This link was made by a newer version of Mayfly. This version opens links that start with #v1.",
    );
  }
  let link: Link;
  try {
    link = v.parse(linkSchema, JSON.parse(await inflate(toUint8Array(fragment.slice("#v1.".length)))));
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError(
      "This link is damaged, so it was not opened. Part of it may have been lost when it was copied.",
    );
  }
  if (new Blob([link.script]).size > maxScriptBytes) throw new LinkError(tooLarge);
  return link;
}

function inflate(packed: Uint8Array): Promise<string> {
  let read = 0;
  let unpacked = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (read >= packed.length) return controller.close();
      controller.enqueue(packed.slice(read, read + pieceBytes));
      read += pieceBytes;
    },
  });
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      unpacked += chunk.length;
      if (unpacked > maxUnpackedBytes) throw new LinkError(tooLarge);
      controller.enqueue(chunk);
    },
  });
  return new Response(pieces.pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit))
    .text()
    .catch((error: unknown) => {
      // Response reports every failure of its stream as a TypeError.
      throw unpacked > maxUnpackedBytes ? new LinkError(tooLarge) : error;
    });
}
