import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { encodeLink } from "../link/codec";
import { Dialog } from "./dialog";
import { messageOf, notify } from "./notices";

const shared = signal<{ url: string; copied: boolean; disclosure: string | undefined } | undefined>(undefined);

/** Makes a link, copies it where the browser allows, and shows it. */
export async function share(link: Parameters<typeof encodeLink>[0], disclosure?: string): Promise<void> {
  try {
    const url = new URL(await encodeLink(link), location.href).href;
    // The clipboard is missing on plain HTTP, and the user may have denied it.
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    shared.value = { url, copied, disclosure };
  } catch (error) {
    notify(messageOf(error));
  }
}

export function ShareDialog(): JSX.Element | null {
  if (!shared.value) return null;
  const { url, copied, disclosure } = shared.value;
  return (
    <Dialog title={copied ? "Link copied" : "Copy this link"} onClose={() => (shared.value = undefined)}>
      <label class="field">
        Link
        <input class="mono" readOnly autofocus value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {disclosure && <p>{disclosure}</p>}
      <p class="muted">Everything is inside the link itself. Nothing was sent to a server.</p>
    </Dialog>
  );
}
