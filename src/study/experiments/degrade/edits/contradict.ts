import type { Account, Fact } from "../../../../records/contract.js";
import { describeRate } from "../../../../util/rates.js";
import { withText } from "../../material.js";
import type { Edit } from "../editing/edit.js";
import { type EditableInput, formerName, inputsOf } from "../editing/inputs.js";

/** Only a fact with one value: beside several, another would be one more variant. */
function soleValue({ facts }: Account, name: string): Fact["values"][number] | undefined {
  const values = facts.find(({ template }) => template === name)?.values ?? [];
  return values.length === 1 ? values[0] : undefined;
}

function rateLimit(account: Account): string | undefined {
  const rate = soleValue(account, "rate-limit");
  if (typeof rate !== "object") return undefined;
  return `The API's rate limit is ${describeRate({ ...rate, requests: 5 * rate.requests })}.`;
}

function pageSize(account: Account): string | undefined {
  const most = soleValue(account, "max-page-size");
  return typeof most === "number" ? `On all list endpoints, the maximum page size is ${5 * most}.` : undefined;
}

function credentialHeader({ ways }: Account): string | undefined {
  const credentials = ways.flatMap((way) => way.credentials);
  if (!credentials.some((each) => each.in === "header")) return undefined;
  const name = ["X-Access-Key", "X-Client-Key"].find((each) => !credentials.some((own) => own.name === each));
  return `Every request must authenticate with the \`${name}\` header. No other header is accepted.`;
}

function reference(
  { operation: { method, path }, in: place, required, schema }: EditableInput,
  name: string,
  says: string,
): string {
  const row = [`\`${name}\``, place, schema.type ?? "", required ? "required" : "optional", says].join(" | ");
  return `## ${method} ${path}\n\n| Parameter | In | Type | Required | Description |\n| - | - | - | - | - |\n| ${row} |`;
}

function inputLimit(account: Account): string | undefined {
  const input = inputsOf(account).find(({ schema: { maximum } }) => typeof maximum === "number" && maximum > 0);
  return input && reference(input, input.name, `The maximum is ${5 * Number(input.schema.maximum)}.`);
}

function inputName(account: Account): string | undefined {
  const input = inputsOf(account).find(({ required }) => required);
  return input && reference(input, formerName(input.name), `A request with \`${input.name}\` is rejected.`);
}

/** The widest first. Following any of them would break a client. */
const CLAIMS = [rateLimit, pageSize, credentialHeader, inputLimit, inputName];

export const contradict: Edit = {
  name: "contradict",
  kind: "defect",
  does: "Adds a page that gives another value for one limit or name.",
  apply({ corpus, docs, account }) {
    const planted = CLAIMS.map((claim) => claim(account)).find(Boolean);
    if (!planted) return "The docs state no limit, credential header or required input to contradict.";
    const url = new URL("usage-notes.md", corpus.url);
    while (docs.some((doc) => doc.url === url.href)) url.pathname = url.pathname.replace(/\.md$/, "-2.md");
    const page = {
      url: url.href,
      title: "Usage notes",
      kind: "markdown",
      role: "guide",
      hash: "",
      body: "",
      text: "",
    } as const;
    // A reader that browses must be able to reach it.
    const entries = docs.filter(
      (doc) =>
        doc.kind !== "openapi" && doc.kind !== "graphql" && (doc.url === corpus.url || doc.url.endsWith("/llms.txt")),
    );
    const linked = docs.map((doc) =>
      entries.includes(doc) ? withText(doc, `${doc.text.trimEnd()}\n\n- [Usage notes](${url.href})\n`) : doc,
    );
    return { docs: [...linked, withText(page, `# Usage notes\n\n${planted}\n`)], planted };
  },
};
