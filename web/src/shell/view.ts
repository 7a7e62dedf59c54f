// The contract between the shell and a view that it loads on demand.

export type Lesson = "ttl" | "lru";

/** A script to show in the playground. The fields are those of a share link. */
export interface Scene {
  script: string;
  /** Detected from the script when absent. */
  lesson?: Lesson;
  /** The command to select, counted from 1. Without it a comparison opens on its first difference. */
  step?: number;
  /** The id of a mistake to show beside the correct run. */
  mistake?: string;
  /** What a program printed for the script, to show beside the correct run. */
  output?: string;
  /** The choice to make at each open point, as in a report. */
  readings?: Record<string, string>;
}

export interface Host {
  /** What the view last saved, or its part of the link that opened it. Anyone can write a link: validate it. */
  readonly saved: unknown;
  readonly fromLink: boolean;
  /** Keeps `state`, any JSON, across a reload. After a link was opened it leaves the user's own draft alone. */
  save(state: unknown): void;
  /** Shows and copies a link that opens this view with `state` as `saved`. */
  share(state: unknown): void;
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
