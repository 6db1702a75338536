import type { ContractRun } from "../../pipeline/contract.js";
import { isConfirmed } from "../../records/contract.js";
import { completenessOf } from "../../records/needs.js";
import { authoringText, waitingText } from "../waiting.js";
import { contractText } from "./text.js";

export function builtJson({ contract, path, authoring, waiting }: ContractRun, corpus: string): object {
  const operations = contract.operations.map((each) => ({ ...each, confirmed: each.forms.some(isConfirmed) }));
  const cells = { pending: authoring?.pending ?? 0 };
  const { needs = [] } = contract;
  const completeness = path === null ? null : completenessOf(needs);
  return { ...contract, operations, needs, completeness, corpus, path, authoring, cells, waiting };
}

export function builtContractText(
  { contract, path, authoring, waiting }: ContractRun,
  { all, openapi }: { all?: boolean; openapi?: string },
): string {
  const exported = openapi === undefined ? "" : ` Exported to ${openapi}.`;
  return [
    path === null ? `The contract of ${contract.api} is not finished.` : contractText(contract, all),
    ...(authoring ? authoringText([authoring]) : []),
    path === null ? waitingText(waiting) : `Stored in ${path}.${exported}`,
  ].join("\n\n");
}
