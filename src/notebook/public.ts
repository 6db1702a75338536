export {
  badge,
  type Cells,
  type ChartSpec,
  code,
  details,
  facts,
  figures,
  type Inline,
  link,
  list,
  md,
  type NotebookCell,
  note,
  quote,
  sideBySide,
  type Tone,
  verdict,
} from "./cells.js";
export { chart, table } from "./checked-cells.js";
export { newStudy } from "./host/catalog.js";
export type { StudyOptions, WrittenStudy } from "./host/write.js";
export {
  type Findings,
  MissingData,
  type Notebook,
  type NotebookContext,
  notebook,
  type Parameter,
} from "./notebook.js";
export type { Column, TableOptions } from "./table.js";
