import type { Command } from "commander";
import type { CheckResult } from "../../src/index.js";
import { checkWorkspace } from "../../src/lazy.js";
import { count, textTable } from "../../src/print/text.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

const SHOWN = 10;

function listFindings({ name, findings }: CheckResult, all: boolean): string[] {
  if (findings.length === 0) return [];
  const lines = (all ? findings : findings.slice(0, SHOWN)).map(
    ({ scan, cell, message }) => `  ${[[scan, cell].filter(Boolean).join(", "), message].filter(Boolean).join(": ")}`,
  );
  const rest = findings.length - lines.length;
  return ["", `${name}:`, ...lines, ...(rest > 0 ? [`  … and ${rest} more; --all lists them.`] : [])];
}

function describe(checks: CheckResult[], all: boolean): string {
  const rows = checks.map(({ name, passed, findings, description }) => {
    const result = passed ? (findings.length > 0 ? "warning" : "ok") : "FAILED";
    return [name, result, String(findings.length), description];
  });
  const failed = checks.filter(({ passed }) => !passed).length;
  return [
    textTable(["Check", "Result", "Findings", "What it is"], rows),
    ...checks.flatMap((check) => listFindings(check, all)),
    "",
    failed === 0 ? "All checks pass." : `${count(failed, "check")} failed, so "doclift report" will not publish.`,
  ].join("\n");
}

export function define(command: Command, context: Context): void {
  command
    .option("--all", `list every finding, not the first ${SHOWN} of each check`)
    .addHelpText("after", examples("doclift check"))
    .action(async ({ all = false }: { all?: boolean }) => {
      const { passed, checks } = await checkWorkspace(context.workspace(), { progress: context.progress });
      context.print({ passed, checks }, () => describe(checks, all));
      context.exitCode = passed ? 0 : 1;
    });
}
