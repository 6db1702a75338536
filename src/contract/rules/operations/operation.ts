import type { Citation } from "../../../records/task.js";
import type { Credential } from "../../../records/truth.js";
import type { Goal } from "../../goal.js";
import { shapeOf } from "../../paths.js";

export type Place = "header" | "query" | "body";

export interface Parameter {
  name: string;
  /** A GraphQL argument counts as `body`. */
  in: Place;
  citation: Citation;
}

/**
 * The credential that an operation needs: one of those that a spec names, the API's `usual` one, or none (`open`).
 * It is `unstated` where a spec secures other operations and says nothing of this one.
 */
export type Access = Credential[] | "usual" | "open" | "unstated";

/** One thing that the API can be asked to do, with all that the docs say of it. */
export interface Operation {
  protocol: "rest" | "graphql";
  /** `GET` and the like, or `query`, `mutation` or `subscription`. */
  method: string;
  /** As the docs write it, with parameters as `{id}`; for GraphQL, the root field. */
  written: string;
  /** From the host on. There are several where the docs give several base URLs. */
  addresses: Address[];
  source: "spec" | "prose" | "both";
  /** What it is for, in the docs' words, best first. */
  goals: Goal[];
  /** Its title and description, which may name further things that it can do. */
  about: string;
  required: Parameter[];
  /** Parameters that the docs call optional, or leave unmarked while they mark others. */
  optional: string[];
  access: Access;
  /** The headers and query parameters that its examples send, in lower case; undefined if it has no full example. */
  shown?: string[];
  citation: Citation;
  /** Where it stands in a list of operations, or else where it is named. */
  listing: Citation;
  /** Its goal is only its name, spelled out. */
  isUndescribed?: boolean;
  /** Known only from an example or a passing mention. */
  incidental: boolean;
  deprecated: boolean;
  /** Why no right request can be derived, if so. */
  doubt?: { cause: "conflict" | "silent"; detail: string; citations: Citation[] };
}

export interface Inventory {
  operations: Operation[];
  /** Named only in passing. They give no task, but no trap may deny them. */
  mentioned: Operation[];
}

export interface Address {
  path: string;
  /** The start of `path` that belongs to the base URL. */
  prefix: string;
}

export const pathOf = ({ addresses, written }: Operation): string => addresses[0]?.path ?? written;

/** The same for an operation in every scan, whatever its path parameters are called. */
export const keyOf = (operation: Operation): string => `${operation.method} ${shapeOf(pathOf(operation))}`;
