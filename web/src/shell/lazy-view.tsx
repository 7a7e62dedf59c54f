import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { encodeLink } from "../link/codec";
import { currentScript } from "../play/drafts";
import { messageOf, notify } from "./notices";
import { linked, openInPlayground, view } from "./router";
import { share } from "./share";
import { load, store } from "./storage";
import type { Host, Mount } from "./view";

type Name = "grade" | "lab";

const modules = import.meta.glob<{ mount: Mount }>("../{grade,lab}/index.{ts,tsx}");

function hostFor(name: Name, link: { state: unknown } | undefined): Host {
  async function keepInAddress(state: unknown): Promise<void> {
    const fragment = await encodeLink({ view: name, state });
    if (view.value === name && linked.value[name] === link) history.replaceState(null, "", fragment);
  }
  return {
    saved: link ? link.state : load(name),
    fromLink: link !== undefined,
    save: (state) => (link ? keepInAddress(state).catch((error) => notify(messageOf(error))) : void store(name, state)),
    share: (state) => share({ view: name, state }),
    openInPlayground,
    playgroundScript: currentScript,
  };
}

/** Loads a view's code and mounts it. */
export function LazyView({ name }: { name: Name }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [status, setStatus] = useState("Loading…");
  const link = linked.value[name];

  useEffect(() => {
    const element = document.createElement("div");
    root.current?.replaceChildren(element);
    const loading = Object.entries(modules).find(([file]) => file.includes(name))?.[1]();
    const mounted = loading?.then(({ mount }) => mount(element, hostFor(name, link)));
    mounted?.then(
      () => setStatus(""),
      (error) => setStatus(`This view did not load (${messageOf(error)}). Check the connection and reload the page.`),
    );
    return () => void mounted?.then((unmount) => unmount?.());
  }, [name, link]);

  function leaveLink(): void {
    linked.value = { ...linked.value, [name]: undefined };
    location.hash = `#${name}`;
  }

  return (
    <div class="page stack">
      {link && (
        <p class="note row">
          This came from a link. Your own draft is kept.
          <button type="button" onClick={leaveLink}>
            Back to my draft
          </button>
        </p>
      )}
      {status && <p role="status">{status}</p>}
      <div ref={root} />
    </div>
  );
}
