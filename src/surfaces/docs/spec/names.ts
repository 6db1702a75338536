/** Gives out names, each once. */
export class Names {
  /** The last number that each name was given with. */
  readonly #taken = new Map<string, number>([["__proto__", 1]]);

  take(wanted: string): string {
    let [name, number] = [wanted, this.#taken.get(wanted) ?? 1];
    while (this.#taken.has(name)) name = `${wanted}_${++number}`;
    this.#taken.set(name, 1).set(wanted, number);
    return name;
  }
}

/** A label that needs no escape in a reference, a component's key or Markdown. */
export const safeName = (label: string): string => label.replace(/[^\w.-]/g, "_").slice(0, 120) || "_";
