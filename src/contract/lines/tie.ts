// An author names an argument as the usage spells it, or in words of its own. Its line shows which one it means.
import type { Account, Operation } from "../../records/contract.js";
import type { Value } from "../../records/form.js";
import { inputNamed, isCommand } from "./fields.js";
import { fitsOf, lackOf } from "./fit.js";
import { lineKeyOf } from "./key.js";
import { dealt } from "./parse.js";
import { readLine } from "./words.js";

/** A goal's values, each under the argument that holds it in the goal's own line, where its name does not lead there. */
export function tiedValues(account: Account, operation: Operation, values: Value[], line: string): Value[] {
  const key = lineKeyOf(account, operation, values);
  for (const form of key.forms.filter(isCommand)) {
    const { program, positionals } = form.syntax;
    const words = readLine(line, program);
    const parses = typeof words === "string" ? [] : fitsOf(form, words).filter(({ faults }) => faults.length === 0);
    for (const parse of parses) {
      const isCarried = (value: Value): boolean => lackOf(form, parse, value) === undefined;
      const { given } = dealt(positionals, parse.operands);
      const free = new Set([...given.keys()].filter((name) => !key.values.some((value) => value.name === name)));
      const tied = key.values.flatMap((value) => {
        // A value that names one argument and stands in another is the author's mistake.
        if (given.has(inputNamed(form.syntax, value.name) ?? "") || isCarried(value)) return value;
        const name = [...free].find((each) => given.get(each)?.length && isCarried({ ...value, name: each }));
        return name !== undefined && free.delete(name) ? { ...value, name } : [];
      });
      if (tied.length === values.length && tied.every(isCarried)) return tied;
    }
  }
  return values;
}
