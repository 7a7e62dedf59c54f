// The contract between the shell and a view that it loads on demand.
import type { Scene } from "../messages/link";

export type LazyName = "grade" | "lab";

/** Where a draft is kept. `KeptDraft` edits one without losing what was typed. */
export interface Keeper {
  readonly name: string;
  readonly fromLink: boolean;
  /** What the link held before any edit. */
  readonly given?: unknown;
  /** What any tab last saved, or the view's part of a link. Anyone can write a link: validate it. */
  load(): unknown;
  /** Keeps any JSON across a reload, and reports whether that worked. A link leaves the user's own draft alone. */
  save(state: unknown): boolean;
}

export interface Host extends Keeper {
  /** Shows and copies a link that opens this view with `state`. `disclosure` tells the user what it gives away. */
  share(state: unknown, disclosure?: string): void;
  /** Switches to the playground and shows `scene` as a new draft. */
  openInPlayground(scene: Scene): void;
  /** The script that the playground holds now. */
  playgroundScript(): string;
}

/**
 * Fills `root`, once: a view stays mounted while the user looks at another.
 * Opening a link mounts it afresh, after a call to the function that it returned.
 */
export type Mount = (root: HTMLElement, host: Host) => (() => void) | undefined;
