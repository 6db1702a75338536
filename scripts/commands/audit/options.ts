import { type Command, InvalidArgumentError, Option } from "commander";
import type { Auditor } from "../../../src/index.js";
import { AUDITOR_KINDS } from "../../../src/print/audit/choices.js";

export interface AuditorOptions {
  kind?: Auditor["kind"];
  adjudicate?: boolean;
}

export function kindOption(): Option {
  return new Option("--kind <kind>", "what the name stands for (default: as before, else person)").choices(
    AUDITOR_KINDS,
  );
}

export function withAuditorOptions(command: Command): Command {
  return command.addOption(kindOption()).option("--adjudicate", "settle the cells on which auditors disagree");
}

export function auditorFrom(name: string, { kind, adjudicate }: AuditorOptions): Auditor {
  return { name, kind, role: adjudicate ? "adjudicator" : "auditor" };
}

/** A parser for a rate from 0 up to but not including 1, written as 5% or 0.05. */
export function rateOrZero(text: string): number {
  const [, digits, sign] = /^(\d+\.?\d*|\.\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(`${digits}e${sign ? -2 : 0}`);
  if (value < 1) return value;
  throw new InvalidArgumentError("Give a rate below 100%, such as 5% or 0.05.");
}

export function rate(text: string): number {
  const value = rateOrZero(text);
  if (value > 0) return value;
  throw new InvalidArgumentError("Give a rate above 0, such as 5% or 0.05.");
}
