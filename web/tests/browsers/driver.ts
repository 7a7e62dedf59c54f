/** One running browser with one tab. It is the little that each browser's own protocol must supply. */
export interface Driver {
  visit(url: string): Promise<void>;
  /** Returns the value of an expression in the page, and waits for it if it is a promise. */
  evaluate(expression: string): Promise<unknown>;
  /** Clicks a point of the viewport with the mouse. */
  click(x: number, y: number): Promise<void>;
  /** Presses a key for each character. A line end is Enter. */
  type(text: string): Promise<void>;
  /** The uncaught errors that the page and its workers have logged so far. */
  errors: string[];
  /** Resolves once the browser has exited. */
  quit(): Promise<void>;
}

export interface Browser {
  /** How to get what is missing, or undefined if the browser can start. */
  missing(): string | undefined;
  /** Starts the browser, which keeps what sites store in the folder `profile`. */
  launch(profile: string): Promise<Driver>;
}

export const viewport = { width: 1280, height: 800 };
