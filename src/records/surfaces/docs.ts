import type { Description } from "./description.js";

/** The general needs of docs, and below, those of each of their operations. */
export const GENERAL_NEEDS = [
  "base-url",
  "auth",
  "credentials",
  "error-format",
  "error-causes",
  "rate-limits",
  "pagination",
  "example",
] as const;
export type GeneralNeed = (typeof GENERAL_NEEDS)[number];

export const OPERATION_NEEDS = ["purpose", "inputs", "meanings", "response"] as const;
export type OperationNeed = (typeof OPERATION_NEEDS)[number];

export const docs: Description<GeneralNeed, OperationNeed> = {
  names: { one: "docs", many: "docs", operation: "operation" },
  general: GENERAL_NEEDS,
  operation: OPERATION_NEEDS,
  needs: {
    "base-url": {
      definition: "where requests go; a placeholder host will do for self-hosted software",
      title: "State the base URL",
      write:
        "Give the full address that requests go to, with any version prefix. For self-hosted software, a placeholder host will do.",
    },
    auth: {
      definition: "how to authenticate, or that there is no need",
      title: "Say how to authenticate",
      write:
        "Name the header or parameter that carries the credential, show it in a request, and say how to get the first one. If none is needed, say so.",
    },
    credentials: {
      definition: "how to get the first credential",
      title: "Say how to get a credential",
      write: "Name the page, command or request that gives the first key or token.",
    },
    "error-format": {
      definition: "the shape of an error, in general or on most operations",
      title: "Show the shape of an error",
      write: "Show one error body, and name the fields for its code and message.",
    },
    "error-causes": {
      definition: "what causes the failure codes, beyond their HTTP phrases",
      title: "Say what causes each error",
      write: "For each failure code, say what in a request brings it about.",
    },
    "rate-limits": {
      definition: "the rate limits, or that there are none",
      title: "State the rate limits",
      write: "Give the number of requests and the period, or say that there is no limit.",
    },
    pagination: {
      definition: "how to advance through a list and when to stop, or that lists are whole",
      title: "Explain pagination",
      write: "Say how to ask for the next page and how to tell the last one, or that lists come whole.",
    },
    example: {
      definition: "one whole request, or example values for all required inputs of one operation",
      title: "Show one whole request",
      write: "Give a request that can be copied: method, full URL, credential and inputs.",
    },
    purpose: {
      definition: "enough for a newcomer to tell what the operation does",
      title: "State the purpose of",
      write: "Give each a sentence that tells a newcomer what it does.",
    },
    inputs: {
      definition: "the place, type and requiredness of each input",
      title: "Specify the inputs of",
      write: "Give each input's place and type, and say whether it is required. Say what any input that you add means.",
    },
    meanings: {
      definition: "what each input means",
      title: "Explain the inputs of",
      write: "Say what each input means, in words beyond its name.",
    },
    response: {
      definition: 'the fields of the response, an example of it, or "no content"',
      title: "Describe the response of",
      write: 'List the fields of each response, show an example, or say "no content".',
    },
  },
  clarity: {
    operation:
      "Under a heading that says what it does, show one whole request, and a table of its inputs and outcomes.",
    trap: "Keep one list of every operation, say that it is complete, and name what the API does not offer.",
    other: "State the answer in a sentence of its own, under a heading that names its subject.",
  },
  navigation: {
    long: (part) =>
      `Give each operation or topic a page of its own, of at most ${part}, and list those pages in llms.txt.`,
    unclear: "The page is linked, so word its link as a newcomer would ask, with a line on what it holds.",
    unlinked: "Link each reference page from llms.txt, with a line on what it holds.",
  },
};
