import { findOperations } from "../contract/rules/operations/operations.js";
import type { Task, TaskSet } from "../records/task.js";
import { accepted } from "../records/truth.js";
import type { Findings, Material } from "./findings.js";
import { candidatesOf } from "./requests/candidates.js";
import { requestTasks } from "./requests/requests.js";
import { trapTasks } from "./traps/traps.js";

/** An API's operations, with its request tasks and traps. `facts` give the base URL and the usual credential. */
export async function operationTasks(
  material: Material,
  facts: Task[],
): Promise<Findings & Pick<TaskSet, "operations">> {
  const baseUrls = facts.flatMap((fact) =>
    fact.template === "base-url" && fact.grader === "url" ? accepted(fact.expected) : [],
  );
  const inventory = await findOperations(material.docs, baseUrls);
  const candidates = candidatesOf(inventory);
  const findings = [requestTasks(material, facts, inventory.operations, candidates), trapTasks(material, inventory)];
  return {
    tasks: findings.flatMap(({ tasks }) => tasks),
    gaps: findings.flatMap(({ gaps }) => gaps),
    operations: inventory.operations.map(({ method, written, source }) => ({ method, path: written, source })),
  };
}
