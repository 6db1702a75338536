import { type Corpus, corpusSchema } from "../records/corpus.js";
import { pagePath } from "../records/corpus-store.js";
import { readRecord } from "../records/record-file.js";
import { unfetchedPages } from "../surfaces/docs/unfetched.js";
import { ANY_NAME, type Columns, type TableSource } from "./source.js";

function corpusTable(name: string, columns: Columns, rowsOf: (corpus: Corpus) => object[]): TableSource {
  return {
    table: `stored_${name}`,
    view: name,
    path: ["corpus", "apis", ANY_NAME, /\.json$/],
    columns: { api: "VARCHAR", corpus: "VARCHAR", ...columns },
    rows(path) {
      const corpus = readRecord(path, corpusSchema);
      return rowsOf(corpus).map((row) => ({ ...row, api: corpus.api, corpus: corpus.id }));
    },
  };
}

export const CORPUS_SOURCES: TableSource[] = [
  corpusTable(
    "corpora",
    {
      url: "VARCHAR",
      fetched_at: "TIMESTAMP",
      status: "VARCHAR",
      reason: "VARCHAR",
      discovery: "DOUBLE",
      surface: "VARCHAR",
    },
    ({ url, fetchedAt, status, reason, discovery, stamp }) => [
      { url, fetched_at: fetchedAt, status, reason, discovery: discovery.score, surface: stamp.surface },
    ],
  ),
  corpusTable(
    "pages",
    { url: "VARCHAR", title: "VARCHAR", kind: "VARCHAR", role: "VARCHAR", hash: "VARCHAR", path: "VARCHAR" },
    ({ pages }) => pages.map((page) => ({ ...page, path: pagePath(page.hash) })),
  ),
  corpusTable(
    "receipts",
    {
      url: "VARCHAR",
      status: "INTEGER",
      redirects: "VARCHAR[]",
      type: "VARCHAR",
      bytes: "BIGINT",
      ms: "DOUBLE",
      outcome: "VARCHAR",
      detail: "VARCHAR",
      body: "VARCHAR",
    },
    ({ receipts }) => receipts,
  ),
  corpusTable(
    "signals",
    { signal: "VARCHAR", state: "VARCHAR", url: "VARCHAR", evidence: "VARCHAR", fix: "VARCHAR" },
    ({ discovery }) => Object.entries(discovery.signals).map(([signal, found]) => ({ signal, ...found })),
  ),
  corpusTable("unfetched", { url: "VARCHAR" }, (corpus) => unfetchedPages(corpus).map((url) => ({ url }))),
];
