import { didYouMean, InputError } from "../../../util/errors.js";
import type { Edit } from "./editing/edit.js";
import { contradict } from "./edits/contradict.js";
import { deleteAuth } from "./edits/delete-auth.js";
import { deleteErrors } from "./edits/delete-errors.js";
import { dropResponses } from "./edits/drop-responses.js";
import { maskNames } from "./edits/mask-names.js";
import { reformat } from "./edits/reformat.js";
import { renameBrand } from "./edits/rename-brand.js";
import { reorder } from "./edits/reorder.js";
import { staleExample } from "./edits/stale-example.js";
import { stripDescriptions } from "./edits/strip-descriptions.js";

export const EDITS: readonly Edit[] = [
  stripDescriptions,
  dropResponses,
  deleteAuth,
  deleteErrors,
  contradict,
  staleExample,
  reformat,
  reorder,
  renameBrand,
  maskNames,
];

export const EDIT_NAMES: readonly string[] = EDITS.map(({ name }) => name);

export function chooseEdits(given: readonly string[] = EDIT_NAMES): typeof EDITS {
  const names = given.flatMap((each) => each.split(",")).map((each) => each.trim());
  const unknown = names.find((name) => !EDIT_NAMES.includes(name));
  if (unknown === undefined) return EDITS.filter(({ name }) => names.includes(name));
  throw new InputError(
    `There is no edit "${unknown}".${didYouMean(unknown, EDIT_NAMES)} The edits are: ${EDIT_NAMES.join(", ")}.`,
  );
}
