import type { Account, CitedServer, CitedWay, Provenance } from "../../records/contract.js";
import type { Task } from "../../records/task.js";
import { accepted } from "../../records/truth.js";
import { byResearcher, withForms } from "../amend.js";
import { prefixOf } from "../requests/truth.js";

type Stated = Pick<Task, "template" | "citation" | "alsoCited"> & { expected: unknown };

const provenanceOf = ({ citation, alsoCited = [] }: Stated): Provenance => byResearcher(citation, ...alsoCited);

const valuesOf = (task?: Stated): string[] => (task ? accepted<unknown>(task.expected).map(String) : []);

/** A stated base URL takes the place of those that the rules found. */
function withBaseUrl(account: Account, fact: Stated): Account {
  const stated = valuesOf(fact).map(
    (url): CitedServer => ({ url: url.replace(/^(?=[\w-]+\.)/, "https://").replace(/\/$/, ""), ...provenanceOf(fact) }),
  );
  const kept = account.servers.filter(
    ({ source, url }) => source !== "rules" && !stated.some((own) => own.url === url),
  );
  // Where a path holds the base URL's own, it must not be asked for twice.
  return withForms({ ...account, servers: [...stated, ...kept] }, (form) => {
    const prefix = stated.map(prefixOf).find((each) => each !== "" && form.path.startsWith(`${each}/`));
    if (form.servers || !prefix) return form;
    const hosts = stated.map((server) => ({ url: server.url.slice(0, server.url.length - prefixOf(server).length) }));
    return { ...form, servers: [...hosts, ...kept.map(({ url, variables }) => ({ url, variables }))] };
  });
}

/** A stated header becomes the usual way wherever a credential is taken. */
function withHeader(account: Account, fact: Stated, schemes: string[]): Account {
  const scheme = schemes.some((each) => /bearer|oauth2/.test(each)) ? "Bearer" : schemes.includes("basic") && "Basic";
  const stated = valuesOf(fact).map(
    (name): CitedWay => ({
      id: `stated:${name}`,
      credentials: [{ in: "header", name, ...(scheme && /^authorization$/i.test(name) && { scheme }) }],
      ...provenanceOf(fact),
    }),
  );
  return withForms({ ...account, ways: [...stated, ...account.ways] }, (form) =>
    form.access?.ways.length
      ? { ...form, access: { ...form.access, ways: [...stated.map(({ id }) => id), ...form.access.ways] } }
      : form,
  );
}

/** The account with a researcher's base URL and credential, so that they reach the request tasks. */
export function corrected(account: Account, facts: Stated[]): Account {
  const [base, header, scheme] = ["base-url", "auth-header", "auth-scheme"].map((template) =>
    facts.find((fact) => fact.template === template),
  );
  const based = base ? withBaseUrl(account, base) : account;
  const found = account.facts.find(({ template }) => template === "auth-scheme")?.values.map(String) ?? [];
  return header ? withHeader(based, header, scheme ? valuesOf(scheme) : found) : based;
}
