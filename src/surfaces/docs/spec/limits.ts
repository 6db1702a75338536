import { InputError } from "../../../util/errors.js";

/** Set above the largest public descriptions, which run to about 40 MB and nest about 30 deep. */
export const SPEC_LIMITS = {
  characters: 64_000_000,
  depth: 200,
  /** Nodes that YAML aliases may expand to. */
  aliases: 20_000,
  /** `$ref`s and `allOf`s followed in a row. */
  references: 32,
  /** Schemas and values, after aliases are expanded. */
  nodes: 5_000_000,
  /** Other files that one description may refer to, and how many may lie in a row. */
  files: 500,
  filesInARow: 16,
  renderedCharacters: 16_000_000,
} as const;

/** The description may well be sound. */
export class PastSpecLimit extends InputError {
  constructor(how: string) {
    super(`The OpenAPI description ${how}.`);
  }
}
