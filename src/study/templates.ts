import type { ApiResults, TaskInfo } from "../score/results.js";

/** Names the group that a task is compared within, across APIs. */
export type TemplateOf = (api: string, task: TaskInfo) => string;

/** The group of tasks that have neither a shared template nor a kind. */
const UNGROUPED = "(no template)";

/** Whether a group gathers tasks whose templates no other API has. */
export function isPooled(group: string): boolean {
  return group === UNGROUPED || /^\(other .*\)$/.test(group);
}

const SEPARATORS = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;

/** Tables without a `template` column often repeat task ids across APIs, or put the API's name in them. */
function ownTemplate(api: string, task: TaskInfo): string {
  if (task.template) return task.template;
  const id = task.twinOf ?? task.id;
  if (id.startsWith(api)) return id.slice(api.length).replace(SEPARATORS, "") || id;
  if (id.endsWith(api)) return id.slice(0, -api.length).replace(SEPARATORS, "") || id;
  return id;
}

/** A template that only one API has says nothing about difficulty, so its tasks are grouped by kind. */
export function sharedTemplates(cohort: readonly ApiResults[]): TemplateOf {
  const firstApi = new Map<string, string>();
  const shared = new Set<string>();
  for (const { api, tasks } of cohort) {
    for (const task of tasks) {
      const name = ownTemplate(api, task);
      if (!firstApi.has(name)) firstApi.set(name, api);
      else if (firstApi.get(name) !== api) shared.add(name);
    }
  }
  return (api, task) => {
    const name = ownTemplate(api, task);
    if (shared.has(name)) return name;
    return task.kind ? `(other ${task.kind})` : UNGROUPED;
  };
}
