import { configureModel } from "../../models/config.js";
import type { Model, ModelConfig } from "../../models/model.js";
import { openModel } from "../../models/open.js";
import type { ModelSource } from "../../models/own.js";
import type { Settings } from "../../records/settings.js";
import type { Workspace } from "../../records/workspace.js";
import type { Environment } from "../../util/environment.js";
import { InputError } from "../../util/errors.js";

/** An account of an operation is far longer than an answer. */
const OUTPUT_FACTOR = 4;

export interface AuthorChoice {
  source: ModelSource;
  /** The caller named it, so it may be a program. */
  named: boolean;
}

/** The author given, else the settings', else the strongest of `models` in the middle or frontier tier, else none. */
export function chooseAuthor(
  given: ModelSource | undefined,
  models: readonly ModelSource[],
  settings: Settings,
): AuthorChoice | undefined {
  if (given !== undefined) return { source: given, named: true };
  if (settings.author !== undefined) return { source: settings.author, named: false };
  const ofTier = (tier: string): ModelSource | undefined =>
    models.find((each) => configureModel(each, settings).tier === tier);
  const strongest = ofTier("frontier") ?? ofTier("middle");
  // A command is among a scan's models only where the caller named it.
  return strongest === undefined ? undefined : { source: strongest, named: true };
}

function forAuthor({ source }: AuthorChoice, settings: Settings): Settings {
  const { name, provider, maxOutputTokens } = configureModel(source, settings);
  if (provider === "baseline") {
    throw new InputError(
      "The baseline is not a language model and cannot be the author. Name a model, or leave the author out.",
    );
  }
  const { [name]: own, ...others } = settings.models;
  return { ...settings, models: { ...others, [name]: { ...own, maxOutputTokens: OUTPUT_FACTOR * maxOutputTokens } } };
}

export const configureAuthor = (choice: AuthorChoice, settings: Settings): ModelConfig =>
  configureModel(choice.source, forAuthor(choice, settings));

export function openAuthor(
  choice: AuthorChoice,
  { root, settings }: Workspace,
  env: Environment,
  warn: (message: string) => void,
): Promise<Model> {
  return openModel(choice.source, forAuthor(choice, settings), env, { root, warn, named: choice.named });
}
