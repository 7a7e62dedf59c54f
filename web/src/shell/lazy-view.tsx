import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { currentScript } from "../play/drafts";
import { linkKeeper, storageKeeper } from "./keepers";
import { messageOf } from "./notices";
import { linked, type OpenedLink, openInPlayground } from "./router";
import { share } from "./share";
import type { Host, LazyName, Mount } from "./view";

const modules = import.meta.glob<{ mount: Mount }>("../{grade,lab}/index.{ts,tsx}");

function hostFor(name: LazyName, link: OpenedLink | undefined): Host {
  return {
    ...(link ? linkKeeper(name, link) : storageKeeper(name)),
    share: (state, disclosure) => share({ view: name, state }, disclosure),
    openInPlayground,
    playgroundScript: currentScript,
  };
}

export function notLoaded(error: unknown): string {
  return `This view did not load (${messageOf(error)}). Check the connection and reload the page.`;
}

/** Loads a view's code and mounts it. */
export function LazyView({ name }: { name: LazyName }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [status, setStatus] = useState("Loading…");
  const link = linked.value[name];

  useEffect(() => {
    const element = document.createElement("div");
    root.current?.replaceChildren(element);
    const host = hostFor(name, link);
    const loading = Object.entries(modules).find(([file]) => file.includes(name))?.[1]();
    const mounted = loading?.then(({ mount }) => mount(element, host));
    mounted?.then(
      () => setStatus(""),
      (error) => setStatus(notLoaded(error)),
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
