/** One idea. The user predicts the reply to the script's last command. Backticks mark code in the prose. */
export interface Stop {
  /** Names the stop in addresses and in saved progress, so it never changes. */
  id: string;
  title: string;
  idea: string;
  script: string;
  /** How many commands run before the prediction. What the others do would give the answer away. */
  setup: number;
  /** Why the unedited script gives its reply. */
  reason: string;
  experiment: string;
  /** A mistake that the unedited script exposes. */
  mistake?: string;
}

/** The way through one lesson. */
export interface Path {
  title: string;
  /** The lab's experiment on the same subject. */
  lab: string;
  stops: [Stop, ...Stop[]];
}
