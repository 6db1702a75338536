import { type Card, totalsOf } from "../import/scorecard/card.js";
import { historySchema, SCORECARDS_FOLDER } from "../import/scorecard/history.js";
import { readRecord } from "../records/record-file.js";
import type { Columns, TableSource } from "./source.js";

function cardTable(name: string, columns: Columns, rowsOf: (card: Card) => object[]): TableSource {
  return {
    table: `stored_${name}`,
    view: name,
    path: [SCORECARDS_FOLDER, /\.json$/],
    columns: { project: "VARCHAR", card: "INTEGER", date: "VARCHAR", ...columns },
    rows(path) {
      const { project, cards } = readRecord(path, historySchema);
      return cards.flatMap((card, at) =>
        rowsOf(card).map((row) => ({ ...row, project, card: at + 1, date: card.date })),
      );
    },
  };
}

export const SCORECARD_SOURCES: TableSource[] = [
  cardTable(
    "scorecards",
    { raw: "INTEGER", max: "INTEGER", scaled: "INTEGER", rating: "VARCHAR", source: "VARCHAR" },
    ({ dimensions, source }) => [{ ...totalsOf(dimensions), source }],
  ),
  cardTable("scorecard_dimensions", { dimension: "VARCHAR", score: "INTEGER", confidence: "VARCHAR" }, (card) =>
    card.dimensions.map(({ name, score, confidence }) => ({ dimension: name, score, confidence })),
  ),
];
