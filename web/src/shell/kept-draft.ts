import { type Signal, signal } from "@preact/signals";
import { discard, earlierVersions, secure, setAside, type Version } from "./earlier";
import { Overwrites } from "./overwrites";
import type { Keeper } from "./view";

export interface Form<Draft> {
  empty: Draft;
  /** Returns undefined for what is no draft. */
  read(saved: unknown): Draft | undefined;
  /** The fields that hold typed text, each with the fields that belong with it. */
  texts: { [Field in keyof Draft]?: (keyof Draft)[] };
  /** Texts that the page can supply again. */
  stock?: string[];
}

// An editor changes the line ends of what it is given, which is no work of the user's.
const plain = (text: unknown): string => String(text).replace(/\r\n?/g, "\n");

/** A view's draft. Other tabs may be editing it too, and no typed text is overwritten without being set aside. */
export class KeptDraft<Draft extends object> {
  readonly current: Signal<Draft>;
  /** Whether something was saved that cannot be read. */
  readonly damaged: boolean;
  readonly #keeper: Keeper;
  readonly #form: Form<Draft>;
  /** Texts that can be had again from where they came. */
  readonly #stock: Set<string>;
  readonly #overwrites = new Map<keyof Draft, Overwrites>();
  /** Each field as this tab last read or saved it. */
  #seen: Draft;
  #unsaved: Partial<Draft> = {};

  constructor(keeper: Keeper, form: Form<Draft>) {
    const saved = keeper.load();
    const draft = form.read(saved);
    this.#keeper = keeper;
    this.#form = form;
    this.#stock = new Set(form.stock?.map(plain));
    this.#seen = draft ?? form.empty;
    this.current = signal(this.#seen);
    this.damaged = saved !== undefined && !draft;
    const given = keeper.fromLink ? form.read(keeper.given) : undefined;
    for (const field of this.#textsIn(given ?? {})) this.addStock(String(given?.[field]));
  }

  /** Marks a text as no work of the user's, so that it is not set aside. */
  addStock(text: string): void {
    this.#stock.add(plain(text));
  }

  /** Makes the user's own changes, and saves those fields alone. */
  edit(changes: Partial<Draft>): void {
    const before = this.current.peek();
    const after = { ...before, ...changes };
    const stored = this.#form.read(this.#keeper.load());
    this.#unsaved = { ...this.#unsaved, ...changes };
    for (const field of this.#textsIn(this.#unsaved)) {
      Object.assign(this.#unsaved, this.#companions(after, field));
      if (stored && ![this.#seen[field], after[field]].includes(stored[field])) this.#setAside(stored, field, "tab");
      if (plain(before[field]) === plain(after[field])) continue;
      // The edit carries on from any copy that a link or another tab left of this text. A link's is no edit of a tab's.
      const superseded = this.#keeper.fromLink ? ["link"] : ["link", "tab"];
      discard(this.#list(field), ({ text, cause }) => text === before[field] && superseded.includes(cause));
      this.#keepOverwritten(before, after, field);
      if (this.#keeper.fromLink) this.#setAside(after, field, "link");
    }
    this.current.value = after;
    if (!this.#keeper.save({ ...(stored ?? after), ...this.#unsaved })) return;
    // Saving may have made room for what was set aside. If not, the draft as it was is the only lasting copy of that.
    if (!this.#keeper.fromLink && !this.#textsIn(this.#unsaved).every((field) => secure(this.#list(field)))) {
      this.#keeper.save(stored ?? this.#seen);
      return;
    }
    this.#seen = { ...this.#seen, ...this.#unsaved };
    this.#unsaved = {};
  }

  /** Puts in text from elsewhere, such as a file, and sets aside what the user had typed. */
  replace(changes: Partial<Draft>): void {
    for (const field of this.#textsIn(changes)) {
      this.addStock(String(changes[field]));
      this.setAside(field);
    }
    this.edit(changes);
  }

  /** Keeps a field's present text as an earlier version. */
  setAside(field: keyof Draft): void {
    this.#setAside(this.current.peek(), field, "replaced");
  }

  /** What was set aside of a field, but for the text that it holds now. */
  earlier(field: keyof Draft): Version[] {
    return earlierVersions(this.#list(field)).filter(({ text }) => text !== this.current.value[field]);
  }

  /** Exchanges a field's text for an earlier version. */
  bringBack(field: keyof Draft, version: Version): void {
    const draft = this.#form.read({ ...this.current.peek(), ...version.fields, [field]: version.text });
    if (!draft) return;
    this.setAside(field);
    this.discard(field, version);
    this.edit({ ...this.#companions(draft, field), [field]: version.text });
  }

  discard(field: keyof Draft, version: Version): void {
    discard(this.#list(field), ({ text }) => text === version.text);
  }

  /** Undoes `discard`. */
  keep(field: keyof Draft, version: Version): void {
    setAside(this.#list(field), version);
  }

  #keepOverwritten(before: Draft, after: Draft, field: keyof Draft): void {
    const overwrites = this.#overwrites.get(field) ?? new Overwrites(String(before[field]));
    this.#overwrites.set(field, overwrites);
    const { lost, isBack } = overwrites.follow(String(after[field]));
    if (isBack && !this.#keeper.fromLink) discard(this.#list(field), ({ text }) => text === after[field]);
    if (lost !== undefined) this.#setAside({ ...before, [field]: lost }, field, "replaced");
  }

  #setAside(draft: Draft, field: keyof Draft, cause: Version["cause"]): void {
    const text = String(draft[field]);
    if (text.trim() === "" || this.#stock.has(plain(text))) return;
    setAside(this.#list(field), { text, cause, at: Date.now(), fields: this.#companions(draft, field) });
  }

  #list(field: keyof Draft): string {
    return `${this.#keeper.name}.${String(field)}`;
  }

  #textsIn(changes: Partial<Draft>): (keyof Draft)[] {
    return (Object.keys(changes) as (keyof Draft)[]).filter((field) => field in this.#form.texts);
  }

  #companions(draft: Draft, field: keyof Draft): Partial<Draft> {
    return Object.fromEntries((this.#form.texts[field] ?? []).map((other) => [other, draft[other]])) as Partial<Draft>;
  }
}
