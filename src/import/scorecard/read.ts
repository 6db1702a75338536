import { collect, openBytes, peek } from "../../tables/bytes.js";
import { jsonItems, looksLikeJson, parseForeignJson } from "../../tables/json.js";
import { MB } from "../../tables/limits.js";
import { decodeText } from "../../tables/text.js";
import { InputError } from "../../util/errors.js";
import type { Card } from "./card.js";
import { cardsFromJson } from "./json.js";
import { cardTables } from "./markdown/tables.js";
import { chronological, compareDates } from "./order.js";
import { wholeTables } from "./restated.js";

const MAX_LENGTH = 5 * MB;

export interface CardFile {
  /** Oldest first; at least one. */
  cards: Card[];
  warnings: string[];
}

export function cardsFromMarkdown(path: string, text: string): CardFile {
  const tables = cardTables(path, text);
  const measured = tables.filter(({ cards }) => cards.length > 0);
  const forecasts = tables.filter(({ forecast }) => forecast);
  const [forecast] = forecasts;
  if (measured.length === 0) {
    throw new InputError(
      forecast
        ? `${path}, line ${forecast.line}: "${forecast.title}" is a forecast, not a measured result. Score the project again once the work is done, and compare that card.`
        : `${path} holds no Agent Surface scorecard. A card is JSON with "dimensions", or Markdown with rows such as "MCP Server  2/3".`,
    );
  }
  const { cards, warnings } = chronological(path, wholeTables(measured));
  const skipped = forecasts.map(({ line }) => `${path}, line ${line}: a forecast is no result, and was left out.`);
  return { cards, warnings: [...warnings, ...skipped] };
}

/** The JSON cards in the code blocks of a Markdown file that has no table of scores. */
function fencedCards(path: string, text: string): unknown[] {
  const blocks = text
    .split(/^```.*$/m)
    .filter((block, at) => at % 2 === 1 && looksLikeJson(block) && block.includes('"dimensions"'));
  return blocks.length === 0 || cardTables(path, text).length > 0
    ? []
    : blocks.map((block) => parseForeignJson(block, path));
}

/** The scorecards in a JSON, JSONL or Markdown file. They cite it as `name`, which may be published. */
export async function readCards(path: string, name = path): Promise<CardFile> {
  const text = await peek(decodeText(path, await openBytes(path)), MAX_LENGTH + 1, (parts) => parts.join(""));
  if (text.head.length > MAX_LENGTH) {
    await text.all.next().then(() => text.all.return(undefined));
    throw new InputError(`${path} is larger than ${MAX_LENGTH / MB} MB, the limit for scorecards. Check the path.`);
  }
  const isJson = looksLikeJson(text.head);
  const fenced = isJson ? [] : fencedCards(name, text.head);
  if (!isJson && fenced.length === 0) return cardsFromMarkdown(name, text.head);
  const values = isJson ? (await collect(path, jsonItems(path, text))).flat().map(({ value }) => value) : fenced;
  const cards = cardsFromJson(values, name);
  return { cards: cards.sort((a, b) => compareDates(a.date, b.date)), warnings: [] };
}
