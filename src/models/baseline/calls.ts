import { ranked, type Text } from "./units.js";
import { anyValue, firstSentence, type InputLine, placeValues } from "./values.js";

/** A tool's own parameters stand two levels deep in its schema, and so does nothing else. */
const PARAMETER = /^ {4}"([^"]+)": \{.*(?:\n {6}.*)*/gm;

/** Calls the tool whose name and description share most words with the goal. It never declines. */
export function writeCall(text: Text, goal: string): string | undefined {
  const best = ranked(text, firstSentence(goal)).find(
    ({ section, line }) => section.startsWith("# ") || line.startsWith("- ["),
  );
  const name = best && (/^- \[(.+?)\]\(/.exec(best.line) ?? /^# (.+)/.exec(best.section))?.[1];
  if (name === undefined) return undefined;
  const page = text.docs.split(/^(?=# )/m).findLast((each) => each.startsWith(`# ${name}\n`)) ?? "";
  const schema = page.split(/^## /m).find((each) => each.startsWith("Input schema")) ?? "";
  const inputs: InputLine[] = [...schema.matchAll(PARAMETER)].map(([line, field = ""]) => ({ name: field, line }));
  const required = /^ {2}"required": (.*)/m.exec(schema)?.[1] ?? "";
  const values = placeValues(goal, inputs);
  const given = inputs
    .filter((input) => values.has(input) || required.includes(`"${input.name}"`))
    .map((input) => {
      const value = values.get(input) ?? anyValue(input);
      return [input.name, input.line.includes('"type": "array"') ? [value] : value];
    });
  return JSON.stringify({ name, arguments: Object.fromEntries(given) });
}
