import { z } from "zod";
import type { Account } from "../../../records/contract.js";
import type { Ask } from "../consult.js";
import type { Dialect } from "./dialect.js";
import type { Shelf } from "./shelf.js";

/** What every step of one reading is given. */
export interface Brief {
  ask: Ask;
  account: Account;
  dialect: Dialect;
  shelf: Shelf;
}

export const introduction = ({ account, dialect, shelf }: Brief): string =>
  `The passages are ${dialect.subject(account.api)}.${shelf.catalogue(dialect.noun)}`;

/** An answer that is itself JSON may come as an object. */
export const answerSchema = z.union([
  z.string().trim().min(1),
  z.record(z.string(), z.unknown()).transform((value) => JSON.stringify(value)),
]);
