import { contractSchema } from "../records/contract.js";
import { CONTRACTS_FOLDER } from "../records/contract-store.js";
import { creditOf } from "../records/needs.js";
import { readRecord } from "../records/record-file.js";
import { ANY_NAME, type TableSource } from "./source.js";

const needsOnlySchema = contractSchema.pick({ format: true, id: true, api: true, needs: true });

export const NEED_SOURCE: TableSource = {
  table: "stored_needs",
  path: ["artifacts", CONTRACTS_FOLDER, ANY_NAME, /\.json$/],
  columns: {
    api: "VARCHAR",
    contract: "VARCHAR",
    position: "INTEGER",
    id: "VARCHAR",
    need: "VARCHAR",
    operation: "VARCHAR",
    state: "VARCHAR",
    credit: "DOUBLE",
    source: "VARCHAR",
    reason: "VARCHAR",
    lacking: "VARCHAR[]",
    page: "VARCHAR",
    url: "VARCHAR",
    quote: "VARCHAR",
    contradictions: "JSON",
  },
  rows(path) {
    const { api, id: contract, needs = [] } = readRecord(path, needsOnlySchema);
    return needs.map(({ citations: [cited], ...need }, position) => ({
      ...need,
      api,
      contract,
      position,
      credit: creditOf(need),
      url: cited?.url,
      quote: cited?.quote,
    }));
  },
};
