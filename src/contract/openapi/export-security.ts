import { type CitedWay, isConfirmed } from "../../records/contract.js";
import type { Form } from "../../records/form.js";
import type { Node } from "../../surfaces/docs/spec/document.js";
import { Names, safeName } from "../../surfaces/docs/spec/names.js";
import type { Credential } from "../validity/access.js";

export const UNCONFIRMED = { "x-doclift-unconfirmed": true } as const;

/** Undefined for what OpenAPI cannot say: a credential in the body, or a cookie without a name. */
function schemeOf({ in: place, name, scheme }: Credential): Node | undefined {
  if (place === "body" || name === undefined) return undefined;
  if (scheme && place === "header" && /^authorization$/i.test(name))
    return { type: "http", scheme: scheme.toLowerCase() };
  return { type: "apiKey", in: place, name, ...(scheme && { description: `Prefix the secret with \`${scheme} \`.` }) };
}

/** A security scheme for each credential of each way, and the fields that state an operation's access by them. */
export function exportSecurity(ways: CitedWay[]): { schemes: Node; fieldsOf: (access: Form["access"]) => Node } {
  const names = new Names();
  const exported = new Map(
    ways.map((way) => {
      const schemes = way.credentials.map(schemeOf).filter((scheme) => scheme !== undefined);
      const marks = isConfirmed(way) ? {} : UNCONFIRMED;
      const entries = schemes.map((scheme) => [names.take(safeName(way.id)), { ...scheme, ...marks }] as const);
      return [way.id, { entries, others: way.credentials.filter((credential) => !schemeOf(credential)) }];
    }),
  );
  const fieldsOf = (access: Form["access"]): Node => {
    if (!access) return {};
    const taken = access.ways.flatMap((id) => exported.get(id) ?? []);
    const security = taken.map(({ entries }) => Object.fromEntries(entries.map(([name]) => [name, []])));
    return {
      security: access.optional && security.length > 0 ? [...security, {}] : security,
      ...(taken.some(({ others }) => others.length > 0) && {
        "x-doclift-credentials": taken.map(({ others }) => others),
      }),
    };
  };
  return { schemes: Object.fromEntries([...exported.values()].flatMap(({ entries }) => entries)), fieldsOf };
}
