import { readSpecs } from "../../../src/contract/openapi/read.js";
import { readSpec } from "../../../src/surfaces/docs/spec/spec.js";
import { sha256 } from "../../../src/util/hash.js";

export const json = (schema) => ({ content: { "application/json": { schema } } });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

/** A spec as a corpus holds it, from its source or its fields. */
export function specDoc(given, url = "https://docs.acme.test/docs/openapi.json") {
  const version = given.swagger ? {} : { openapi: "3.1.0" };
  const source = typeof given === "string" ? given : JSON.stringify({ ...version, paths: {}, ...given });
  const { text, title } = readSpec(source, { url });
  return { url, title, kind: "openapi", role: "reference", hash: sha256(text), body: sha256(source), text, source };
}

export async function accountOf(given) {
  const doc = specDoc(given);
  const [account] = await readSpecs([doc]);
  return { ...account, text: doc.text, form: account.operations[0]?.forms[0] };
}

export const posting = (post, fields = {}) => accountOf({ paths: { "/a": { post } }, ...fields });
