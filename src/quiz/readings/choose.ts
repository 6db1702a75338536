import type { ModelConfig } from "../../models/model.js";
import type { Doc } from "../../records/corpus.js";
import type { ReadingName, Scan } from "../../records/scan.js";
import { pagesOf } from "./reading.js";
import { fitsWhole } from "./whole.js";

/** What a command says of how the docs are read. */
export interface ReadingWish {
  reading?: ReadingName | undefined;
  /** Set where nobody can browse, as in a batch, which takes no turns. */
  isOneTurn?: boolean | undefined;
}

const canBrowse = ({ provider }: ModelConfig, { isOneTurn }: ReadingWish): boolean =>
  provider !== "baseline" && !isOneTurn;

const fits = (docs: readonly Doc[], model: ModelConfig): boolean => fitsWhole(pagesOf(docs), model);

/** How a scan has had the model read, if it has asked it. Scans from before readings were stamped never browsed. */
export function stampedReading(scan: Scan, model: ModelConfig, docs: readonly Doc[]): ReadingName | undefined {
  const stamped = scan.models?.find(({ name }) => name === model.name);
  return stamped && (stamped.reading ?? (fits(docs, model) ? "whole" : "passages"));
}

/** The reading that is asked for, else the stamped one, else the default. Who cannot browse gets the next of these. */
export function chooseReading(
  model: ModelConfig,
  docs: readonly Doc[],
  wish: ReadingWish,
  stamped?: ReadingName,
): ReadingName {
  const usual = fits(docs, model) ? "whole" : "browse";
  const possible = (each: ReadingName | undefined): boolean =>
    each !== undefined && (each !== "browse" || canBrowse(model, wish));
  return [wish.reading, stamped, usual as ReadingName].find(possible) ?? "passages";
}
