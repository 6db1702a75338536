import { type Account, isConfirmed } from "../../records/contract.js";
import type { Judgement } from "../validity/judge.js";
import { isCommand } from "./fields.js";
import { fitsOf } from "./fit.js";
import { commandsOf, judgedForm } from "./key.js";
import { readLine } from "./words.js";

/** Whether an answer is one valid command line of a program. */
export function judgeLine(account: Account, text: string): Judgement {
  const all = commandsOf(account);
  if (!all[0]) return { outcome: "unknown", operation: null, reason: "No command's help was read." };
  const words = readLine(text, all[0].syntax.program);
  if (typeof words === "string") return { outcome: "fail", operation: null, reason: words };
  const trials = account.operations.flatMap((operation) =>
    operation.forms.filter(isCommand).flatMap((form) => {
      const [parse] = fitsOf(judgedForm(form, all), words);
      return parse ? [{ operation, form, parse }] : [];
    }),
  );
  const [best] = trials.sort(
    (a, b) => b.form.syntax.words.length - a.form.syntax.words.length || a.parse.faults.length - b.parse.faults.length,
  );
  const leading = [...(best?.form.syntax.words.map(([word]) => word) ?? []), ...(best?.parse.operands ?? words)];
  const unread = account.operations.find(
    ({ forms, path }) => forms.length === 0 && `${leading.join(" ")} `.startsWith(`${path} `),
  );
  const verdict = (outcome: Judgement["outcome"], reason: string, operation = best?.operation): Judgement => ({
    outcome,
    operation: operation ? `${operation.method} ${operation.path}` : null,
    reason,
  });
  if (unread) return verdict("unknown", "The command is listed and its help was not read.", unread);
  const { form, parse } = best ?? {};
  if (!form || !parse || (form.syntax.group && parse.operands.length > 0)) {
    const reason = `The help has no command ${leading.slice(0, (form?.syntax.words.length ?? 0) + 1).join(" ")}`;
    return account.complete
      ? { outcome: "fail", operation: null, reason: `${reason}.` }
      : { outcome: "unknown", operation: null, reason: `${reason}, but the list of commands may be incomplete.` };
  }
  const [fault] = parse.faults;
  const doubt = isConfirmed(form) ? (fault ? undefined : parse.doubts[0]) : "the command's syntax is unconfirmed";
  if (doubt) return verdict("unknown", `${(fault ?? "The line fits.").slice(0, -1)}, but ${doubt}.`);
  return fault ? verdict("fail", fault) : verdict("pass", "The line is valid, as far as the help shows.");
}
