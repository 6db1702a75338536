// The general needs, as far as structure and rules show them. Rules may find a need met, and never find one missing.
import { type Account, isConfirmed, type Provenance } from "../../records/contract.js";
import type { GeneralNeed } from "../../records/surfaces/docs.js";
import type { Citation } from "../../records/task.js";
import { isLoopback } from "../../util/addresses.js";
import { plain } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import { splitWords } from "../words.js";
import { errorCauses, errorFormat } from "./errors.js";
import type { Examples } from "./examples.js";
import { type Finding, type GeneralFindings, missing, notApplicable, stated, undetermined } from "./finding.js";
import type { Ground } from "./ground.js";
import { CREDENTIAL, ISSUED, isHinted, PAGES } from "./hints.js";
import { inputsOf } from "./inputs.js";
import { listsOf } from "./lists.js";

const LACKS: Record<GeneralNeed, string> = {
  "base-url": "No server is named.",
  auth: "No way to authenticate is declared, and nothing says that none is needed.",
  credentials: "A credential is needed, and nothing says how to get one.",
  "error-format": "The shape of an error is given neither in general nor on most operations.",
  "error-causes": "Most failure codes are given no cause beyond their HTTP phrases, or none is listed.",
  "rate-limits": "No rate limit is given, and nothing says that there is none.",
  pagination: "Lists take no parameter to advance by, and nothing says that they are whole.",
  example: "No request is shown whole, and no operation has example values for all its required inputs.",
};

/** A part of the contract meets a need. What a researcher gave counts as found by rules. */
const statedBy = ({ source, citations }: Provenance, reason: string): Finding =>
  stated(source === "researcher" ? "rules" : source, reason, citations[0] as Citation);

function factOf({ facts }: Account, ...templates: string[]): Finding | undefined {
  const fact = facts.find(({ template }) => templates.includes(template));
  return fact && statedBy(fact, "The docs give it.");
}

/** Every server's host is left to the user. */
function isSelfHosted({ servers }: Account): boolean {
  const isOwn = (url: string): boolean => {
    const host = /^\w+:\/\/([^/]*?)(?::[^/\]]*)?(?:\/|$)/.exec(url)?.[1];
    return host === undefined || isLoopback(host) || /^\{[^{}]*\}$/.test(host);
  };
  return servers.length > 0 && servers.every(({ url }) => isOwn(url));
}

/** By OpenAPI, no server means the host that serves the description. That is the API's if it lies among the operations. */
function servingHost({ specs }: Ground): Finding | undefined {
  for (const { doc, spec, cite: citeSpan } of specs) {
    const folder = URL.parse(".", doc.url)?.pathname ?? "/";
    const below = spec.operations.filter(({ path }) => path.startsWith(folder));
    if (below[0] && doc.kind === "openapi" && folder !== "/" && 2 * below.length > spec.operations.length)
      return stated("spec", "The API serves its own description, whose host is then the server.", citeSpan(below[0]));
  }
  return undefined;
}

class GeneralReader {
  constructor(
    readonly ground: Ground,
    readonly account: Account = ground.account,
  ) {}

  /** What is left where nothing states a need. */
  unfound(need: GeneralNeed, mayStand = isHinted(need, this.ground)): Finding {
    return this.ground.isStructured && this.account.operations.length > 0 && !mayStand
      ? missing("spec", LACKS[need])
      : undetermined("rules", "No rule found it, and no author has searched for it.");
  }

  baseUrl(): Finding {
    const { servers, operations } = this.account;
    // Requests to a spec that names no server are judged at the root, but nothing told the reader so.
    const isDeclared = this.ground.specs.some(({ spec }) => spec.servers.length > 0);
    // It comes before a server that an author wrote, which the author's own search may overrule.
    const serving = isDeclared ? undefined : servingHost(this.ground);
    if (serving) return serving;
    const server = servers.find(({ source }) => source !== "spec" || isDeclared);
    const own = operations.flatMap(({ forms }) => forms).find((form) => form.source === "spec" && form.servers?.length);
    const cited = server ?? own;
    return cited
      ? statedBy(cited, "A server is named.")
      : (factOf(this.account, "base-url") ?? this.unfound("base-url"));
  }

  auth(): { finding: Finding; isNeeded: boolean } {
    const { ways, operations, facts } = this.account;
    const forms = operations.flatMap((operation) => operation.forms);
    const way = ways.find(isConfirmed) ?? ways[0];
    if (way) return { finding: statedBy(way, "A way to authenticate is given."), isNeeded: true };
    const [first] = forms;
    if (first && forms.every(({ source, access }) => source === "spec" && access?.optional)) {
      const finding = stated("spec", "No operation needs a credential.", first.citations[0] as Citation);
      return { finding, isNeeded: false };
    }
    const isNone = facts.some(({ template, values }) => template === "auth-scheme" && values.join() === "none");
    return { finding: factOf(this.account, "auth-scheme") ?? this.unfound("auth"), isNeeded: !isNone };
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
    return finding.state === "undetermined" ? finding : this.unfound("credentials");
  }

  rateLimits(): Finding {
    const { operations } = this.account;
    const fact = factOf(this.account, "rate-limit");
    if (fact) return fact;
    const refuses = operations.some(({ responses }) => responses.some(({ status }) => status === "429"));
    return isSelfHosted(this.account) && !refuses && !isHinted("rate-limits", this.ground)
      ? notApplicable("spec", "Users host it themselves, and the docs mention no throttling.")
      : this.unfound("rate-limits");
  }

  pagination(): Finding {
    const { operations, definitions } = this.account;
    const fact = factOf(this.account, "pagination-style");
    if (fact) return fact;
    const { exist, pager, words } = listsOf(this.ground);
    if (pager) return stated("spec", "A field leads to a list's next part.", pager);
    const names = operations
      .flatMap(({ forms }) => inputsOf(forms, definitions))
      .map(({ name }) => splitWords(name).join(" "));
    const isKnown = this.ground.isStructured || this.account.complete;
    const pages = (texts: string[]): boolean => texts.some((text) => PAGES.test(text));
    if (!exist && isKnown && !pages(names)) return notApplicable("spec", "No operation returns a list.");
    return this.unfound(
      "pagination",
      isHinted("pagination", this.ground) || pages([...words, ...(exist ? [] : names)]),
    );
  }
}

export function generalFindings(ground: Ground, examples: Examples): GeneralFindings {
  const reader = new GeneralReader(ground);
  const { account } = ground;
  const given = (citation: Citation | undefined, reason: string): Finding | undefined =>
    citation && stated(ground.specs.some(({ doc }) => doc.hash === citation.page) ? "spec" : "rules", reason, citation);
  const auth = reader.auth();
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
    example: given(examples.sound[0] ?? examples.unjudged[0], "A request is shown.") ?? reader.unfound("example"),
  };
}
