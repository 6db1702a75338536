import { parseForeignJson } from "../../tables/json.js";
import { readText } from "../../tables/text.js";
import { InputError, messageOf } from "../../util/errors.js";

export const DATA_FILE = /\.(?:jsonc?|ya?ml)$/i;

async function parseLenientJson(text: string, file: string): Promise<unknown> {
  try {
    return parseForeignJson(text, file);
  } catch (error) {
    if (/nested deeper/.test(messageOf(error))) throw error;
    const errors: never[] = [];
    const value: unknown = (await import("jsonc-parser")).parse(text, errors, { allowTrailingComma: true });
    if (errors.length > 0) throw error;
    return value;
  }
}

async function parseYaml(text: string, file: string): Promise<unknown> {
  const { parse } = await import("yaml");
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0]?.replace(/:$/, "");
    throw new InputError(
      `${file} is not valid YAML (${cause}). Indent with spaces, and put text that holds ": " or starts with a sign in quotes.`,
    );
  }
}

/** A JSON or YAML file as people save it: in any common encoding, with any line ends, comments and trailing commas. */
export async function readDataFile(file: string): Promise<unknown> {
  const text = (await readText(file)).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  if (text.trim() === "") throw new InputError(`${file} is empty. Write a bank or ground truth in it, or remove it.`);
  return /\.jsonc?$/i.test(file) ? parseLenientJson(text, file) : parseYaml(text, file);
}
