import { type Command, Option } from "commander";
import type { Auditor } from "../../../src/audit/rulings.js";
import { AUDITOR_KINDS, type AuditorKind } from "../../../src/records/ruling.js";

export interface AuditorOptions {
  kind?: AuditorKind;
  adjudicate?: boolean;
}

export function withAuditorOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--kind <kind>", "what the auditor is (default: as before, else person)").choices(AUDITOR_KINDS),
    )
    .option("--adjudicate", "settle the cells on which auditors disagree");
}

export function auditorFrom(name: string, { kind, adjudicate }: AuditorOptions): Auditor {
  return { name, kind, role: adjudicate ? "adjudicator" : "auditor" };
}
