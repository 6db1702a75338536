import type { Account, Operation } from "../records/contract.js";
import type { Permit } from "../records/contract-store.js";
import type { Doc } from "../records/corpus.js";
import { citationFault } from "./pages/citation.js";
import { locate } from "./pages/locate.js";

/** The permits whose quotes still stand, cited where they stand now. */
export function standingPermits(permits: readonly Permit[], docs: Doc[]): Permit[] {
  return permits.flatMap((permit) => {
    const { citation: before, request } = permit;
    const citation = citationFault(docs, before) ? locate(docs, before) : before;
    if (typeof citation === "string") return [];
    // The passage and the reader's own answer are two readings that agree.
    const provenance = { confirmedBy: "reading" as const, citations: [citation] };
    const cited = <T>(parts: T[]): T[] => parts.map((part) => ({ ...part, ...provenance }));
    return {
      ...permit,
      citation,
      ...(request && { request: { ...request, forms: cited(request.forms), ways: cited(request.ways) } }),
    };
  });
}

/** The contract with the forms, ways and values that passages were found to permit. */
export function permitAccount(account: Account, permits: readonly Permit[]): Account {
  const requests = permits.flatMap(({ request }) => request ?? []);
  const ways = [...account.ways, ...requests.flatMap((request) => request.ways)];
  const widened = (operation: Operation): Operation => {
    const forms = requests.filter((request) => request.operation === operation.id).flatMap((request) => request.forms);
    // One permitted form says nothing of the others of an operation that was not read.
    return operation.forms.length === 0 ? operation : { ...operation, forms: [...operation.forms, ...forms] };
  };
  return {
    ...account,
    ways: ways.filter((way, at) => ways.findIndex(({ id }) => id === way.id) === at),
    operations: account.operations.map(widened),
    facts: account.facts.map((fact) => {
      const own = permits.filter(({ task }) => task === fact.template);
      const values = own.flatMap(({ value }) => (value === undefined || typeof value === "boolean" ? [] : [value]));
      return {
        ...fact,
        values: [...fact.values, ...values],
        citations: [...fact.citations, ...own.map(({ citation }) => citation)],
      };
    }),
  };
}
