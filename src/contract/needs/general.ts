// The general needs, as far as structure and rules show them. Rules may find a need met, and never find one missing.
import { type Account, isConfirmed } from "../../records/contract.js";
import type { GeneralNeed } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import { isLoopback } from "../../util/addresses.js";
import { plain } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import { splitWords } from "../words.js";
import { errorCauses, errorFormat } from "./errors.js";
import type { Examples } from "./examples.js";
import { type Finding, type GeneralFindings, missing, notApplicable, stated, undetermined } from "./finding.js";
import type { Ground } from "./ground.js";
import { inputsOf } from "./inputs.js";
import { listsOf, speaksOfLists } from "./lists.js";

/** Wide on purpose: free text with any such word keeps a need from being called missing. */
const HINTS: Record<GeneralNeed, RegExp> = {
  "base-url": /\bbase ?(?:url|uri|path)|\bhost|https?:\/\/(?:api\.|\S*\/(?:api|v\d)\b)/i,
  auth: /authenticat|authori[sz]|\bo?auth\b|api[ _-]?key|bearer|(?:access|api|auth)[ _-]?token|credential|password/i,
  credentials:
    /sign(?:ing)?[ -]?up|regist|dashboard|console|portal|settings|\b(?:obtain|generat|issu|creat|contact|get|find|found|request an?\b|log ?in)|https?:/i,
  "error-format": /\berrors?\b|\bfail/i,
  "error-causes": /\berrors?\b|\bfail|\b4[0-2]\d\b/i,
  "rate-limits": /rate.?limit|throttl|quota|too many|\b429\b|\b(?:per|an?|each|every) ?(?:second|minute|hour|day)\b/i,
  pagination: /pagina|paging|\bpages?\b|cursor|offset|\bnext\b|\bskip\b|\b(?:after|before|since|start|from)\b/i,
  example: /\bcurl\b|\b(?:GET|POST|PUT|PATCH|DELETE) \S*[?=]|\b(?:query|mutation)\b[^\n]{0,80}\{/,
};

const LACKS: Record<GeneralNeed, string> = {
  "base-url": "No server is named.",
  auth: "No way to authenticate is declared, and nothing says that none is needed.",
  credentials: "A credential is needed, and nothing says how to get one.",
  "error-format": "The shape of an error is given neither in general nor on most operations.",
  "error-causes": "Nothing gives the causes of the failure codes, beyond their HTTP phrases.",
  "rate-limits": "No rate limit is given, and nothing says that there is none.",
  pagination: "Lists take no parameter to advance by, and nothing says that they are whole.",
  example: "No request is shown whole, and no operation has example values for all its required inputs.",
};

const CREDENTIAL = /\b(?:keys?|tokens?|credentials?|secret|password)\b/i;
const ISSUED =
  /\b(?:get|obtain|creat|generat|issu|find|found|cop(?:y|ied)|mint|request)\w*\b[^.]{0,120}\b(?:dashboard|console|portal|settings|account|profile|admin\w*|support|https?)\b/i;

function factOf({ facts }: Account, ...templates: string[]): Finding | undefined {
  const fact = facts.find(({ template }) => templates.includes(template));
  const source = fact?.source === "researcher" ? "rules" : fact?.source;
  return fact && source && stated(source, "The docs give it.", fact.citations[0] as Citation);
}

/** Every server's host is left to the user. */
function isSelfHosted({ servers }: Account): boolean {
  const isOwn = (url: string): boolean => {
    const host = /^\w+:\/\/([^/]*?)(?::[^/\]]*)?(?:\/|$)/.exec(url)?.[1];
    return host === undefined || isLoopback(host) || /^\{[^{}]*\}$/.test(host);
  };
  return servers.length > 0 && servers.every(({ url }) => isOwn(url));
}

class GeneralReader {
  constructor(
    readonly ground: Ground,
    readonly account: Account = ground.account,
  ) {}

  /** The free text that speaks of the whole API. */
  get words(): string[] {
    const schemes = this.ground.specs.flatMap(({ spec }) => spec.schemes.map(({ description }) => description));
    return [...this.ground.texts.map(({ block }) => block.text), ...schemes];
  }

  isHinted(need: GeneralNeed, words: string[]): boolean {
    return words.some((text) => HINTS[need].test(text));
  }

  /** What is left where nothing states a need. `words` is the free text in which it might still stand. */
  unfound(need: GeneralNeed, words = this.words): Finding {
    return this.ground.isStructured && this.account.operations.length > 0 && !this.isHinted(need, words)
      ? missing("spec", LACKS[need])
      : undetermined("rules", "No rule found it, and no author has searched for it.");
  }

  baseUrl(): Finding {
    const { servers, operations } = this.account;
    // Requests to a spec that names no server are judged at the root, but nothing told the reader so.
    const isDeclared = this.ground.specs.some(({ spec }) => spec.servers.length > 0);
    const server = servers.find(({ source }) => source !== "spec" || isDeclared);
    const own = operations.flatMap(({ forms }) => forms).find((form) => form.source === "spec" && form.servers?.length);
    const cited = server ?? own;
    return cited
      ? stated(
          cited.source === "researcher" ? "rules" : cited.source,
          "A server is named.",
          cited.citations[0] as Citation,
        )
      : (factOf(this.account, "base-url") ?? this.unfound("base-url"));
  }

  auth(): { finding: Finding; isNeeded: boolean } {
    const { ways, operations, facts, definitions } = this.account;
    const forms = operations.flatMap((operation) => operation.forms);
    const way = ways.find(isConfirmed) ?? ways[0];
    if (way) {
      const source = way.source === "researcher" ? "rules" : way.source;
      return {
        finding: stated(source, "A way to authenticate is given.", way.citations[0] as Citation),
        isNeeded: true,
      };
    }
    const [first] = forms;
    if (first && forms.every(({ source, access }) => source === "spec" && access?.optional)) {
      const finding = stated("spec", "No operation needs a credential.", first.citations[0] as Citation);
      return { finding, isNeeded: false };
    }
    const isNone = facts.some(({ template, values }) => template === "auth-scheme" && values.join() === "none");
    const sent = inputsOf(forms.slice(0, 50), definitions).filter(
      (input) => input.in === "header" || input.in === "query",
    );
    const finding =
      factOf(this.account, "auth-scheme") ?? this.unfound("auth", [...this.words, ...sent.map(({ name }) => name)]);
    return { finding, isNeeded: !isNone };
  }

  credentials({ finding, isNeeded }: ReturnType<GeneralReader["auth"]>): Finding {
    if (finding.state === "missing") return notApplicable(finding.source, "No way to authenticate is given.");
    if (!isNeeded) return notApplicable(finding.source, "No credential is needed.");
    const tells = (text: string): boolean => CREDENTIAL.test(text) && ISSUED.test(text);
    const [scheme] = this.ground.specs.flatMap(({ spec, cite: citeSpan }) =>
      spec.schemes.filter(({ type, description }) => type === "OAuth 2" || ISSUED.test(description)).map(citeSpan),
    );
    if (scheme) return stated("spec", "The scheme says where a credential comes from.", scheme);
    const text = this.ground.texts.find(
      ({ block }) => block.kind !== "code" && tells(plain(block.text.slice(0, 1500))),
    );
    if (text) return stated("rules", "The docs say where a credential comes from.", cite(text.doc, text.block));
    if (finding.state === "undetermined") return finding;
    const issuing = this.account.operations.some(
      ({ method, path }) => method === "POST" && /login|token|auth|session/i.test(path),
    );
    const words = this.words.filter((each) => CREDENTIAL.test(each) || HINTS.auth.test(each));
    return this.unfound("credentials", issuing ? ["log in"] : words);
  }

  rateLimits(): Finding {
    const { operations } = this.account;
    const fact = factOf(this.account, "rate-limit");
    if (fact) return fact;
    const refusals = operations.flatMap(({ responses }) => responses.filter(({ status }) => status === "429"));
    // A refusal's own words always hint at a limit. They give one only with a number.
    const words = [
      ...this.words,
      ...operations.map(({ description }) => description),
      ...refusals.map(({ description }) => description).filter((text) => /\d/.test(text.replace("429", ""))),
    ];
    const isUnthrottled = isSelfHosted(this.account) && refusals.length === 0 && !this.isHinted("rate-limits", words);
    return isUnthrottled
      ? notApplicable("spec", "Users host it themselves, and the docs mention no throttling.")
      : this.unfound("rate-limits", words);
  }

  pagination(): Finding {
    const { operations, definitions } = this.account;
    const fact = factOf(this.account, "pagination-style");
    if (fact) return fact;
    const { exist, pager, words } = listsOf(this.account, this.ground.docs);
    if (pager) return stated("spec", "A field leads to a list's next part.", pager);
    const names = operations
      .flatMap(({ forms }) => inputsOf(forms, definitions))
      .map(({ name }) => splitWords(name).join(" "));
    const isKnown = this.ground.isStructured || this.account.complete;
    if (!exist && isKnown && !this.isHinted("pagination", names))
      return notApplicable("spec", "No operation returns a list.");
    return this.unfound("pagination", [...this.words.filter(speaksOfLists), ...words, ...(exist ? [] : names)]);
  }
}

export function generalFindings(ground: Ground, examples: Examples): GeneralFindings {
  const reader = new GeneralReader(ground);
  const { account } = ground;
  const given = (citation: Citation | undefined, reason: string): Finding | undefined =>
    citation && stated(ground.specs.some(({ doc }) => doc.hash === citation.page) ? "spec" : "rules", reason, citation);
  const auth = reader.auth();
  const descriptions = account.operations.map(({ description }) => description);
  return {
    "base-url": reader.baseUrl(),
    auth: auth.finding,
    credentials: reader.credentials(auth),
    "error-format":
      given(errorFormat(ground), "Errors have a declared shape.") ??
      factOf(account, "error-message-field") ??
      reader.unfound("error-format"),
    "error-causes":
      given(errorCauses(ground), "Failure codes come with their causes.") ?? reader.unfound("error-causes"),
    "rate-limits": reader.rateLimits(),
    pagination: reader.pagination(),
    example:
      given(examples.sound[0] ?? examples.unjudged[0], "A request is shown.") ??
      reader.unfound("example", [...reader.words, ...descriptions]),
  };
}
