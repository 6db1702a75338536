export interface NeedWording {
  /** When the need is met, to follow "the docs give". */
  definition: string;
  /** Of its fix. For a need of operations, their name or number follows. */
  title: string;
  write: string;
}

/** All that is particular to one surface and is no code. Every command loads these, so they import no package. */
export interface Description<General extends string, Operation extends string> {
  /** What one API has, what several have, and what an operation is called there. */
  names: { one: string; many: string; operation: string };
  /** The general needs, and those of each operation, in the order in which they are listed. */
  general: readonly General[];
  operation: readonly Operation[];
  needs: Record<General | Operation, NeedWording>;
  /** What to write where a task on an operation was failed, a trap, or any other. */
  clarity: { operation: string; trap: string; other: string };
  /** What to write where a page is longer than `part`, where its link is unclear, and where it has none. */
  navigation: { long(part: string): string; unclear: string; unlinked: string };
}

/** A surface other than docs, which are the default and have pages of their own in the report. */
export interface OtherDescription<General extends string, Operation extends string>
  extends Description<General, Operation> {
  /** The flag that names one has the surface's name. This is what its value is called, and its help. */
  flag: { value: string; help: string };
  /** What was read, to open a profile. */
  pages: string;
  /** What its pages and tasks are, for the method page. */
  method: string;
}
