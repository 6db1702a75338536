import type { Form, Way } from "../../../records/form.js";
import type { Span } from "../../../util/span.js";
import { type Node, nodeOf, textOf } from "./document.js";
import { code, note } from "./fields.js";
import { Names, safeName } from "./names.js";
import type { Resolver } from "./resolver.js";
import type { SpecScheme, SpecWay } from "./structure.js";

export type Scheme = Omit<SpecScheme, keyof Span>;

/** A word before a placeholder in a quoted value, or one that is called a prefix. */
const STATED_SCHEME =
  /(?:Authorization: ?|["'`])([A-Z][\w-]{1,30}) (?:[<{$[]|[A-Z_]{5}|[a-z]{2,20}_)|\b[Pp]refix[^."'`]{0,60}["'`]([A-Z][A-Za-z]{1,30}) ?["'`]|\b(Bearer)\b/;

function credentialOf({ type, scheme, name, in: place, description }: Node): SpecWay {
  if (type === "apiKey" && (place === "header" || place === "query" || place === "cookie") && textOf(name)) {
    const isAuthorization = place === "header" && /^authorization$/i.test(textOf(name));
    const stated = isAuthorization ? STATED_SCHEME.exec(textOf(description))?.slice(1).find(Boolean) : undefined;
    return { type: "API key", in: place, name: textOf(name), ...(stated && { scheme: stated }) };
  }
  const header = { in: "header", name: "Authorization" } as const;
  if (type === "oauth2" || type === "openIdConnect") return { type: "OAuth 2", ...header, scheme: "Bearer" };
  const word = (type === "basic" ? type : textOf(scheme)).toLowerCase().replace(/[^\w-]/g, "");
  if (word) return { type: "HTTP", ...header, scheme: word.charAt(0).toUpperCase() + word.slice(1) };
  return { type: type === "mutualTLS" ? "mutual TLS" : "other" };
}

/** What to send. A scheme's own key is left out, since a model takes it for a header's name. */
function sent({ type, in: place, name, scheme }: SpecWay): string {
  if (!place) return type;
  const what = type === "OAuth 2" ? "OAuth 2 token" : type === "HTTP" ? "HTTP credentials" : type;
  const where = `${place === "query" ? "query parameter" : place} ${code(name)}`;
  return `${what} in ${where}${scheme ? ` with scheme ${code(scheme)}` : ""}`;
}

export const schemeLine = (scheme: Scheme): string =>
  `- Authentication by ${sent(scheme)} (spec label ${scheme.id})${note(scheme.description)}`;

/** A description's security schemes, and the ways that its operations make of them. */
export class Security {
  readonly #schemes: Map<string, Scheme>;
  /** By what they send, so that equal ways are one. */
  readonly #ways = new Map<string, Way & { schemes: Scheme[] }>();
  readonly #used = new Set<Scheme>();
  readonly #names = new Names();

  constructor(root: Node, resolver: Resolver) {
    const declared = resolver.node(root.securityDefinitions ?? resolver.node(root.components)?.securitySchemes);
    this.#schemes = new Map(
      Object.entries(declared ?? {}).map(([id, value]) => {
        const scheme = resolver.node(value) ?? {};
        return [id, { id: safeName(id), ...credentialOf(scheme), description: note(scheme.description).slice(2) }];
      }),
    );
  }

  get schemes(): Scheme[] {
    return [...this.#schemes.values()];
  }

  /** Those of the operations read so far, and one for each scheme that none of them names. */
  ways(): (Way & { schemes: Scheme[] })[] {
    for (const scheme of this.schemes) if (!this.#used.has(scheme) && scheme.type !== "other") this.#way([scheme]);
    return [...this.#ways.values()];
  }

  #way(schemes: Scheme[]): string {
    for (const scheme of schemes) this.#used.add(scheme);
    const all = schemes.flatMap(({ in: place, name, scheme }) =>
      place ? { in: place, name, ...(scheme && { scheme }) } : [],
    );
    const credentials = new Map(all.map((credential) => [JSON.stringify(credential), credential]));
    const key = [...credentials.keys()].sort().join();
    const way = this.#ways.get(key) ?? {
      id: this.#names.take(schemes.map(({ id }) => id).join("+")),
      credentials: [...credentials.values()],
      schemes,
    };
    this.#ways.set(key, way);
    return way.id;
  }

  /** What a list of security requirements asks for, and the same in words. */
  read(requirements: unknown): { access: Form["access"]; text: string } {
    if (!Array.isArray(requirements)) return { access: null, text: "" };
    const alternatives = requirements.map((each) =>
      Object.keys(nodeOf(each)).map((id): Scheme => this.#schemes.get(id) ?? { id, type: "other", description: "" }),
    );
    const texts = alternatives.map((schemes) => [...new Set(schemes.map(sent))].join(" and ") || "none");
    const text = [...new Set(texts)].join(", or ") || "none";
    // Nothing says what an undeclared scheme sends.
    if (alternatives.flat().some(({ type }) => type === "other")) return { access: null, text };
    const ways = alternatives.flatMap((schemes) => (schemes.length > 0 ? this.#way(schemes) : []));
    return { access: { ways: [...new Set(ways)], optional: ways.length < Math.max(1, alternatives.length) }, text };
  }
}
