import { ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask } from "../engine/client";
import { maxScriptBytes } from "../limits";
import { download } from "../shell/files";
import { messageOf, notify } from "../shell/notices";
import { FilePicker } from "../shell/open-file";
import { DraftList } from "./draft-list";
import { currentScript, openScene, playground, save } from "./drafts";

async function exported(method: "output" | "testCase"): Promise<BlobPart> {
  const content = await ask(playground.source.peek(), method);
  if (typeof content === "string") throw new Error(`Nothing was exported. ${content}`);
  return content;
}

async function exportPair(): Promise<void> {
  const [script, output] = [currentScript(), await exported("output")];
  download("case.in", script);
  download("case.out", output);
}

function report(error: unknown): void {
  notify(messageOf(error));
}

export function FileMenu({ onNew }: { onNew(): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [listing, setListing] = useState(false);
  const actions: Record<string, () => unknown> = {
    "New script": () => {
      openScene({ script: "" });
      onNew();
    },
    "Drafts…": () => {
      save();
      setListing(true);
    },
    "Open a script…": () => picker.current?.click(),
    "Save the script": () => download("script.txt", currentScript()),
    "Export an .in/.out pair": exportPair,
    "Export a .txtar case": async () => download("case.txtar", await exported("testCase")),
    "Licences of bundled software": () => window.open("./licences.txt"),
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
      <FilePicker
        picker={picker}
        maxBytes={maxScriptBytes}
        advice="The command mayfly run takes a script of any size."
        onText={(script) => openScene({ script })}
        onProblem={notify}
      />
      {listing && <DraftList onClose={() => setListing(false)} />}
    </>
  );
}
