import { Contrast, Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Play } from "../play/play";
import { useKeptScroll } from "./kept-scroll";
import { Lazy } from "./lazy";
import { LazyView } from "./lazy-view";
import { NoticeBar } from "./notice-bar";
import { theme } from "./preferences";
import { chooseTab, traced, type View, view, views } from "./router";
import { ShareDialog } from "./share";

// Unlike Grade and Lab, these leave the page when hidden.
const loadLearn = async () => (await import("../learn/learn")).Learn;
const loadTerminalTrace = async () => (await import("../debug/terminal-trace")).TerminalTrace;

const themes = {
  system: { Icon: Contrast, next: "dark" },
  dark: { Icon: Moon, next: "light" },
  light: { Icon: Sun, next: "system" },
} as const;

function ThemeButton(): JSX.Element {
  const { Icon, next } = themes[theme.value];
  document.documentElement.dataset.theme = theme.value;
  const label = `Theme: ${theme.value}. Switch to ${next}`;
  return (
    <button type="button" class="quiet icon" aria-label={label} title={label} onClick={() => (theme.value = next)}>
      <Icon />
    </button>
  );
}

export function App(): JSX.Element {
  const current = view.value;
  const visited = useRef(new Set<View | undefined>()).current.add(current);
  useKeptScroll(current === "learn" ? current : undefined);
  useEffect(() => {
    if (current) document.title = `${views[current]} · Mayfly`;
  }, [current]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#play">
          <img src="./icon.svg" alt="" width="28" height="28" />
          <span class="roomy">Mayfly</span>
        </a>
        <nav aria-label="Views">
          {Object.entries(views).map(([name, label]) => (
            <a
              key={name}
              href={`#${name}`}
              aria-current={name === current ? "page" : undefined}
              onClick={() => chooseTab(name)}
            >
              {label}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <NoticeBar />
        {current === "play" && <Play />}
        {current === "learn" && <Lazy load={loadLearn} props={{}} />}
        {traced.value && <Lazy key={traced.value.trace} load={loadTerminalTrace} props={{ scene: traced.value }} />}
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
