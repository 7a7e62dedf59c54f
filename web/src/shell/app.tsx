import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { LazyView } from "./lazy-view";
import { notice } from "./notices";
import { type View, view, views } from "./router";
import { ShareDialog } from "./share";

function NoticeBar(): JSX.Element {
  const shown = notice.value;
  return (
    <div role="alert">
      {shown && (
        <p class="notice note warn row">
          <span>{shown.message}</span>
          {shown.action && (
            <button type="button" onClick={shown.action.run}>
              {shown.action.label}
            </button>
          )}
          <button type="button" class="quiet" onClick={() => (notice.value = undefined)}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}

export function App(): JSX.Element {
  const current = view.value;
  const visited = useRef(new Set<View | undefined>()).current.add(current);
  useEffect(() => {
    if (current) document.title = `${views[current]} · Mayfly`;
  }, [current]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#play">
          <img src="./icon.svg" alt="" width="28" height="28" />
          <span>Mayfly</span>
        </a>
        <nav aria-label="Views">
          {Object.entries(views).map(([name, label]) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <NoticeBar />
        {(["grade", "lab"] as const).map((name) => (
          <div key={name} hidden={name !== current}>
            {visited.has(name) && <LazyView name={name} />}
          </div>
        ))}
        <ShareDialog />
      </main>
    </>
  );
}
