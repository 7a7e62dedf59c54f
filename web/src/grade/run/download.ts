/** Called with the bytes that have arrived, and with their total if the server gave it. */
export type OnBytes = (loaded: number, total: number | undefined) => void;

/** Fetches files of this site together, for a sandbox that can fetch nothing itself. */
export async function fetchAll<Name extends string>(
  files: Record<Name, string>,
  signal: AbortSignal,
  onBytes?: OnBytes,
): Promise<Record<Name, ArrayBuffer>> {
  const answers = await Promise.all(
    Object.entries<string>(files).map(async ([name, url]) => {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
      return { name, response };
    }),
  );
  // A compressed answer states its packed length, while its body is read unpacked.
  const lengths = answers.map(({ response: { headers } }) =>
    headers.has("content-encoding") ? 0 : Number(headers.get("content-length")),
  );
  const total = lengths.every(Boolean) ? lengths.reduce((sum, length) => sum + length) : undefined;
  let loaded = 0;
  const contents = answers.map(async ({ name, response }) => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        loaded += chunk.length;
        onBytes?.(loaded, total);
        controller.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body?.pipeThrough(counter)).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(contents));
}
