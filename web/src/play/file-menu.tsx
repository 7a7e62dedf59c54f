import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask } from "../engine/client";
import { maxScriptBytes } from "../limits";
import { download, readText } from "../shell/files";
import { messageOf, notify } from "../shell/notices";
import { DraftList } from "./draft-list";
import { currentScript, openScene, playground, save } from "./drafts";

async function openFile(input: HTMLInputElement): Promise<void> {
  const file = input.files?.[0];
  input.value = "";
  if (!file) return;
  // UTF-16 takes up to twice the bytes of the script that it holds.
  const script = file.size > 2 * maxScriptBytes + 2 ? undefined : await readText(file);
  if (script === undefined || new Blob([script]).size > maxScriptBytes) {
    throw new Error(
      `${file.name} is over the playground's limit of 8 MiB. The command mayfly run takes a script of any size.`,
    );
  }
  openScene({ script });
}

async function exported(method: "output" | "testCase"): Promise<BlobPart> {
  const { bytes, problem } = await ask(playground.source.peek(), method);
  if (problem) throw new Error(`Nothing was exported. ${problem}`);
  return bytes;
}

async function exportPair(): Promise<void> {
  const [script, output] = [currentScript(), await exported("output")];
  download("case.in", script);
  download("case.out", output);
}

function report(error: unknown): void {
  notify(messageOf(error));
}

export function FileMenu(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [listing, setListing] = useState(false);
  const actions: Record<string, () => unknown> = {
    "New script": () => openScene({ script: "" }),
    "Drafts…": () => {
      save();
      setListing(true);
    },
    "Open a script…": () => picker.current?.click(),
    "Save the script": () => download("script.txt", currentScript()),
    "Export an .in/.out pair": exportPair,
    "Export a .txtar case": async () => download("case.txtar", await exported("testCase")),
  };

  async function run(action: () => unknown): Promise<void> {
    menu.current?.hidePopover();
    await action();
  }

  return (
    <>
      <button type="button" class="file-button" popovertarget="file-menu">
        File <ChevronDown />
      </button>
      <div id="file-menu" class="card menu" popover="auto" ref={menu}>
        {Object.entries(actions).map(([label, action]) => (
          <button key={label} type="button" class="quiet" onClick={() => run(action).catch(report)}>
            {label}
          </button>
        ))}
      </div>
      <input
        type="file"
        id="script-file"
        hidden
        ref={picker}
        onChange={(event) => openFile(event.currentTarget).catch(report)}
      />
      {listing && <DraftList onClose={() => setListing(false)} />}
    </>
  );
}
