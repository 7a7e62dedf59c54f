import { signal } from "@preact/signals";
import type { Scene } from "../shell/view";

export const scene = signal<Scene>({ script: "" });

export function openScene(next: Scene): void {
  scene.value = next;
}

export function currentScript(): string {
  return scene.value.script;
}
