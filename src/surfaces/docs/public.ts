export type { Corpus, Doc, Page, Receipt, Signal, SignalName } from "../../records/corpus.js";
export { listCorpora, readDocs } from "../../records/corpus-store.js";
export { fetchDocs } from "./fetch.js";
export type { FetchOptions } from "./options.js";
