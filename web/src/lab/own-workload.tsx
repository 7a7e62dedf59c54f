// The user's own text, and the choices of how to read it.
import type { JSX } from "preact";
import { maxScriptBytes } from "../limits";
import { EarlierVersions } from "../shell/earlier-versions";
import type { KeptDraft } from "../shell/kept-draft";
import { notify } from "../shell/notices";
import { OpenButton } from "../shell/open-file";
import { guessed, ownWorkload, type Spec } from "./model";
import { noteOpened } from "./opened-files";

export interface SpecProps {
  spec: Spec;
  /** Changes the settings, and runs them unless the user is still typing. */
  change(part: Partial<Spec>, typing?: boolean): void;
}

export interface WorkloadProps extends SpecProps {
  draft: KeptDraft<Spec>;
  /** Empty unless the text was last read as a table. */
  columns: string[];
  playgroundScript(): string;
}

const formats = { keys: "A list of keys", table: "A table (CSV, TSV)", script: "A script", monitor: "MONITOR output" };
const separators = { comma: "Comma", semicolon: "Semicolon", tab: "Tab", pipe: "Pipe (|)", space: "Space" };
const headers = { yes: "Yes", no: "No" };

interface ChoiceProps {
  label: string;
  value: string;
  options: Record<string, string>;
  onChoose(value: string): void;
}

function Choice({ label, value, options, onChoose }: ChoiceProps): JSX.Element {
  // A choice that no longer fits the text is still in force, so it stays in sight.
  const listed = value === "" || Object.hasOwn(options, value) ? options : { ...options, [value]: value };
  return (
    <label class="field">
      {label}
      <select value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        <option value="">Automatic</option>
        {Object.entries(listed).map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Choices({ spec, change, columns }: WorkloadProps): JSX.Element {
  const { readAs, separator, header, column } = spec;
  const isTable = readAs === "table" || columns.length > 0 || separator + header + column !== "";
  return (
    <div class="lab-numbers">
      <Choice label="Read as" value={readAs} options={formats} onChoose={(readAs) => change({ ...guessed, readAs })} />
      {isTable && (
        <>
          <Choice
            label="Key column"
            value={column}
            options={Object.fromEntries(columns.map((label, i) => [i + 1, label]))}
            onChoose={(column) => change({ column })}
          />
          <Choice
            label="Separator"
            value={separator}
            options={separators}
            onChoose={(separator) => change({ separator })}
          />
          <Choice label="Header row" value={header} options={headers} onChoose={(header) => change({ header })} />
        </>
      )}
    </div>
  );
}

export function OwnWorkload(props: WorkloadProps): JSX.Element {
  const { spec, change, draft, playgroundScript } = props;
  function use(text: string): void {
    draft.replace({ text, ...guessed });
    change({});
  }
  function open(text: string, name: string): void {
    // The lab would refuse it too, but only after it had taken the place of the text in the field.
    if (text.includes("\0")) notify(`${name} is a binary file, not text. Unpack it, or save it as CSV in UTF-8.`);
    else {
      noteOpened(text);
      use(text);
    }
  }
  const stay = (): void => change({ workload: ownWorkload });
  return (
    <>
      <EarlierVersions draft={draft} field="text" noun="workload" onBack={stay} />
      <label class="field">
        Script or keys
        <textarea
          rows={7}
          spellcheck={false}
          placeholder="a b c a d b a"
          value={spec.text}
          onInput={({ currentTarget }) => change({ text: currentTarget.value }, true)}
        />
      </label>
      <div class="row">
        <button type="button" onClick={() => use(playgroundScript())}>
          Use the playground’s script
        </button>
        <OpenButton maxBytes={maxScriptBytes} onText={open} onProblem={notify}>
          Open a file
        </OpenButton>
      </div>
      <Choices {...props} />
    </>
  );
}
