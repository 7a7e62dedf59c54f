import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Menu, Parameter } from "../messages/lab";
import { singleClick } from "../shell/clicks";
import { ownWorkload, type Spec } from "./model";
import { OwnWorkload, type SpecProps, type WorkloadProps } from "./own-workload";

function NumberField({
  spec,
  change,
  parameter,
  unused,
}: SpecProps & { parameter: Parameter; unused: boolean }): JSX.Element {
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
      {unused && (
        <span class="lab-unused" aria-hidden="true">
          no effect
        </span>
      )}
    </label>
  );
}

export function Settings(props: WorkloadProps & { menu: Menu; unused: string[] }): JSX.Element {
  const { spec, change, menu, unused } = props;
  const [resets, setResets] = useState(0);
  const [cleared, setCleared] = useState<Spec["numbers"]>();
  const [roomy] = useState(() => matchMedia("(min-width: 56rem)").matches);
  const parameters = menu.parameters.filter(
    ({ defaults, workloads }) => spec.experiment in defaults && workloads.includes(spec.workload),
  );
  const workload = menu.workloads.find(({ name }) => name === spec.workload);
  const canUndo = cleared !== undefined && Object.keys(spec.numbers).length === 0;
  function resetOrUndo(): void {
    setResets(resets + 1);
    setCleared(canUndo || Object.keys(spec.numbers).length === 0 ? undefined : spec.numbers);
    change({ numbers: canUndo ? cleared : {} });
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
            <NumberField
              key={parameter.name + resets}
              spec={spec}
              change={change}
              parameter={parameter}
              unused={unused.includes(parameter.name)}
            />
          ))}
          <button type="button" onClick={singleClick(resetOrUndo)}>
            {canUndo ? "Undo reset" : "Reset"}
          </button>
        </div>
      </details>
    </>
  );
}
