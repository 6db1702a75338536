import { InputError } from "../records/errors.js";
import { collect, openBytes, peek } from "../tables/bytes.js";
import { jsonItems, looksLikeJson } from "../tables/json.js";
import { MB } from "../tables/limits.js";
import { decodeText } from "../tables/text.js";
import type { Card } from "./card.js";
import { cardsFromJson } from "./json.js";
import { cardTables } from "./markdown/tables.js";
import { chronological, compareDates } from "./order.js";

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
  const { cards, warnings } = chronological(path, measured);
  const skipped = forecasts.map(({ line }) => `${path}, line ${line}: a forecast is no result, and was left out.`);
  return { cards, warnings: [...warnings, ...skipped] };
}

/** The scorecards in a JSON, JSONL or Markdown file. They cite it as `name`, which may be published. */
export async function readCards(path: string, name = path): Promise<CardFile> {
  const text = await peek(decodeText(path, await openBytes(path)), MAX_LENGTH + 1, (parts) => parts.join(""));
  if (text.head.length > MAX_LENGTH) {
    await text.all.next().then(() => text.all.return(undefined));
    throw new InputError(`${path} is larger than ${MAX_LENGTH / MB} MB, the limit for scorecards. Check the path.`);
  }
  if (!looksLikeJson(text.head)) return cardsFromMarkdown(name, text.head);
  const values = (await collect(path, jsonItems(path, text))).flat().map(({ value }) => value);
  const cards = cardsFromJson(values, name);
  return { cards: cards.sort((a, b) => compareDates(a.date, b.date)), warnings: [] };
}
