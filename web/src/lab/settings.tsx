import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { maxScriptBytes } from "../limits";
import { readText } from "../shell/files";
import { messageOf, notify } from "../shell/notices";
import { type Menu, ownWorkload, type Parameter, type Spec } from "./model";

interface Props {
  spec: Spec;
  /** Changes the settings, and runs them unless the user is still typing. */
  change(part: Partial<Spec>, typing?: boolean): void;
}

function NumberField({ spec, change, parameter }: Props & { parameter: Parameter }): JSX.Element {
  const { [parameter.name]: value, ...others } = spec.numbers;
  const usual = parameter.defaults[spec.experiment];
  return (
    <label class="field">
      {parameter.label}
      <input
        // The field is the user's while they type: only another experiment or a reset replaces it.
        key={spec.experiment}
        type="number"
        min={parameter.min}
        max={parameter.max}
        step={parameter.whole ? 1 : "any"}
        defaultValue={String(value ?? usual)}
        placeholder={String(usual)}
        onChange={({ currentTarget: { valueAsNumber } }) =>
          change({ numbers: Number.isNaN(valueAsNumber) ? others : { ...others, [parameter.name]: valueAsNumber } })
        }
      />
    </label>
  );
}

function OwnWorkload({ spec, change, playgroundScript }: Props & { playgroundScript(): string }): JSX.Element {
  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    // UTF-16 takes twice the room; the lab checks the text itself.
    if (file.size > 2 * maxScriptBytes) return notify(`${file.name} is over the limit of 8 MiB.`);
    change({ text: await readText(file) });
  }
  return (
    <>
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
        <button type="button" onClick={() => change({ text: playgroundScript() })}>
          Use the playground’s script
        </button>
        <label class="button lab-open">
          Open a file
          <input
            type="file"
            class="visually-hidden"
            onChange={({ currentTarget }) => open(currentTarget).catch((error) => notify(messageOf(error)))}
          />
        </label>
      </div>
    </>
  );
}

export function Settings(props: Props & { menu: Menu; playgroundScript(): string }): JSX.Element {
  const { spec, change, menu } = props;
  const [resets, setResets] = useState(0);
  const [roomy] = useState(() => matchMedia("(min-width: 56rem)").matches);
  const parameters = menu.parameters.filter(
    ({ defaults, workloads }) => spec.experiment in defaults && workloads.includes(spec.workload),
  );
  const workload = menu.workloads.find(({ name }) => name === spec.workload);
  function reset(): void {
    setResets(resets + 1);
    change({ numbers: {} });
  }
  return (
    <>
      <label class="field">
        Workload
        <select
          value={spec.workload}
          onChange={({ currentTarget: { value } }) => change({ workload: value }, value === ownWorkload && !spec.text)}
        >
          {menu.workloads.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <p class="muted">
        {workload?.summary} {spec.experiment === "eviction" && workload?.finding}
      </p>
      {spec.workload === ownWorkload && <OwnWorkload {...props} />}
      <details open={roomy}>
        <summary>Size and pace</summary>
        <div class="lab-numbers">
          {parameters.map((parameter) => (
            <NumberField key={parameter.name + resets} spec={spec} change={change} parameter={parameter} />
          ))}
          <button type="button" onClick={reset}>
            Reset
          </button>
        </div>
      </details>
    </>
  );
}
