// What an acceptance vouches for. Further alternatives only let more answers pass, so the first answer is enough.
import type { Definitions, Form, Server, Way } from "../../records/form.js";
import { hashOf } from "../../util/hash.js";
import { requiredInputs } from "./required.js";

/** It starts with a letter, so that no spreadsheet takes it for a number. */
const digest = (answer: unknown): string => `k${hashOf(answer).slice(0, 10)}`;

export const seenAs = {
  server: ({ url }: Server): string => digest(url),
  way: ({ credentials }: Way): string => digest(credentials),
  form: (form: Form, definitions: Definitions): string =>
    digest([form.method, form.path, requiredInputs(form, definitions)]),
  values: (expected: unknown): string => digest([expected].flat()[0]),
};
