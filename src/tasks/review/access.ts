// A corrected or dropped server or credential, carried to every operation and fact that rests on it.

import { ANY_BASE } from "../../contract/rules/prose/bases.js";
import { type Account, type Fact, partId } from "../../records/contract.js";
import type { Server, Way } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { addressesOf } from "../../surfaces/docs/spec/servers.js";
import { byResearcher, withForms } from "../amend.js";
import { prefixOf } from "../requests/truth.js";
import type { Held } from "./holding.js";

/** A fact less the values that are `gone`, and with those that a quote gives first. One without values is no fact. */
function withFact(account: Account, template: string, gone: string[], added: string[], citation: Citation): Account {
  const old = account.facts.find((fact) => fact.template === template);
  const spelling = (value: unknown): string => String(value).toLowerCase().replace(/\/$/, "");
  const kept = old?.values.filter((value) => ![...gone, ...added].map(spelling).includes(spelling(value))) ?? [];
  const facts = account.facts.filter((fact) => fact !== old);
  const earlier = kept.length > 0 ? (old as Fact).citations : [];
  if (added.length > 0) facts.push({ template, values: [...added, ...kept], ...byResearcher(citation, ...earlier) });
  else if (old && kept.length > 0) facts.push({ ...old, values: kept });
  return { ...account, facts };
}

export function reviewServer(account: Account, { key, correction, citation }: Held): Account {
  const url = correction?.server;
  const old = account.servers.find((server) => partId.server(server) === key) ?? {
    url: key.slice(key.indexOf(":") + 1),
  };
  // Beside a server the rules allow its path on any host, or in doubt any base at all, and that goes with it.
  const loose = old.url === ANY_BASE ? [] : [prefixOf(old) || "/", ANY_BASE];
  const bare = account.servers.flatMap((each) => (each.source === "rules" && loose.includes(each.url) ? each.url : []));
  const isOld = (server: Server): boolean =>
    server.url === old.url || (server.url === prefixOf(old) && bare.includes(server.url));
  const others = <S extends Server>(servers: S[], gone = bare): S[] =>
    servers.filter((each) => ![old.url, url, ...gone].includes(each.url));
  const prefix = prefixOf({ url: url ?? "" });
  const placed = withForms(account, (form) => {
    // Where a path holds the base URL's own, it must not be asked for twice.
    const isRepeated = prefix !== "" && form.path.startsWith(`${prefix}/`);
    if (form.servers ? !form.servers.some(isOld) : !isRepeated) return form;
    const own = url === undefined ? [] : [{ url: isRepeated ? url.slice(0, -prefix.length) || "/" : url }];
    const rest = others(form.servers ?? account.servers, form.source === "rules" ? loose : bare);
    return { ...form, servers: [...own, ...rest.map((each) => ({ url: each.url, variables: each.variables }))] };
  });
  const servers = [...(url === undefined ? [] : [{ url, ...byResearcher(citation) }]), ...others(account.servers)];
  const gone = [old.url, ...addressesOf(old), ...bare];
  return withFact({ ...placed, servers }, "base-url", gone, url === undefined ? [] : [url], citation);
}

type Credentials = Way["credentials"];

/** In the words of the `auth-scheme` options. */
function schemeOf([first, ...more]: Credentials): string {
  if (!first) return "none";
  const word = first.scheme?.toLowerCase();
  if (more.length > 0 || (first.in !== "header" && first.in !== "query")) return "other";
  return word === "bearer" || word === "basic" ? word : `api-key-${first.in}`;
}

const namesIn = (place: string, credentials: Credentials): string[] =>
  credentials.flatMap((each) => (each.in === place && each.name ? each.name : []));

const AUTH_FACTS: [string, (credentials: Credentials) => string[]][] = [
  ["auth-scheme", (credentials) => [schemeOf(credentials)]],
  ["auth-header", (credentials) => namesIn("header", credentials)],
  ["auth-param", (credentials) => namesIn("query", credentials)],
];

export function reviewWay(account: Account, { key, correction, citation }: Held): Account {
  const id = key.slice(key.indexOf(":") + 1);
  const credentials = correction?.credentials;
  const old = account.ways.find((way) => way.id === id);
  const others = account.ways.filter((way) => way !== old);
  const placed = withForms(account, (form) => {
    const { access } = form;
    // Where today's reading no longer finds this way, its correction is still one that works.
    const takesIt = old ? access?.ways.includes(id) : credentials && access?.ways.length;
    if (!access || !takesIt) return form;
    const ways = [...(credentials ? [id] : []), ...access.ways.filter((each) => each !== id)];
    return { ...form, access: ways.length > 0 || access.optional ? { ...access, ways } : null };
  });
  const ways = credentials ? [{ id, credentials, ...byResearcher(citation) }, ...others] : others;
  return AUTH_FACTS.reduce(
    (reviewed, [template, valuesOf]) => {
      const still = others.flatMap((way) => valuesOf(way.credentials));
      const gone = (old ? valuesOf(old.credentials) : []).filter((value) => !still.includes(value));
      // The docs may call a bearer token OAuth 2, and that goes with it.
      const all = gone.includes("bearer") && schemeOf(credentials ?? []) !== "bearer" ? [...gone, "oauth2"] : gone;
      return withFact(reviewed, template, all, credentials ? valuesOf(credentials) : [], citation);
    },
    { ...placed, ways },
  );
}
