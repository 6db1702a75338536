import type { ComponentChildren } from "preact";
import { count } from "../../util/text.js";
import type { Chart, Inline, NotebookCell, Table } from "../cells.js";
import { inlineText } from "../prose.js";
import type { Attachment } from "./attachments.js";
import type { Download } from "./downloads.js";
import { blocksHtml, inlineHtml, type ProsePlace } from "./html-prose.js";

export interface Place extends ProsePlace {
  attachments: Map<NotebookCell, Attachment>;
  hrefOf(download: Download): string;
}

/** Below this share of its size a chart's labels are too small to read, so it scrolls instead. */
const SMALLEST_CHART = 0.6;
const LONG_TEXT = 48;
// A box that scrolls must be within reach of the keyboard.
const SCROLLS = { class: "scroll", tabIndex: 0 };

function downloadsHtml(cell: NotebookCell, place: Place): ComponentChildren {
  return place.attachments.get(cell)?.downloads.map((download) => (
    <a class="download" href={place.hrefOf(download)} download={download.name}>
      {download.label}
    </a>
  ));
}

/** Short text stays on one line. Long text gets a wider column, and may break inside a word such as a hash. */
function lengthClass({ length }: string): string | undefined {
  if (length > LONG_TEXT) return "long";
  return length <= 18 ? "short" : undefined;
}

function sortKey(value: unknown): string {
  return Number.isFinite(value) ? String(Number((value as number).toPrecision(8))) : "";
}

/** Whether the page lacks some rows, so that sorting or searching it would mislead. */
function isPartial({ shown, spare, data }: Table): boolean {
  return shown.length + spare.length < data.length;
}

function gridHtml(table: Table, place: Place): ComponentChildren {
  const { columns, shown, spare, data, search, facets } = table;
  // On a phone, sentences beside other columns would be off the screen. The first column is always on it.
  const stacks = shown.some((values) => values.slice(1).some((value) => inlineText(value).length > LONG_TEXT));
  const cellHtml = (value: Inline, row: number, at: number): ComponentChildren => {
    const column = columns[at];
    const label = stacks ? column?.label : undefined;
    if (!column?.numeric) {
      return (
        <td class={lengthClass(inlineText(value))} data-label={label}>
          {inlineHtml(value, place)}
        </td>
      );
    }
    return (
      <td class="number" data-sort={sortKey(data[row]?.[column.key])} data-label={label}>
        {inlineHtml(value, place)}
      </td>
    );
  };
  return (
    <table
      class={stacks ? "stacks" : undefined}
      data-faceted={facets && ""}
      data-search={search ? "" : undefined}
      data-limit={spare.length > 0 ? shown.length : undefined}
      data-partial={isPartial(table) ? "" : undefined}
    >
      <thead>
        <tr>
          {columns.map(({ label, numeric }) => (
            <th scope="col" class={numeric ? "number" : undefined}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...shown, ...spare].map((values, row) => (
          <tr hidden={row >= shown.length} data-facets={JSON.stringify(facets?.[row])}>
            {values.map((value, at) => cellHtml(value, row, at))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function tableHtml(table: Table, place: Place): ComponentChildren {
  const { caption, shown, data, sql } = table;
  return (
    <figure class="table">
      {caption && <figcaption>{caption}</figcaption>}
      {data.length === 0 ? <p class="small">No rows.</p> : <div {...SCROLLS}>{gridHtml(table, place)}</div>}
      <div class="small">
        {shown.length < data.length && (
          <span class="extent">{`The first ${shown.length} of ${count(data.length, "row")}.`}</span>
        )}
        {isPartial(table) && <span>They are too many to sort or search here.</span>}
        {downloadsHtml(table, place)}
        {sql && (
          <details class="source">
            <summary>SQL</summary>
            <pre>{sql}</pre>
          </details>
        )}
      </div>
    </figure>
  );
}

function chartHtml(chart: Chart, place: Place): ComponentChildren {
  const { svg = "", width = 0 } = place.attachments.get(chart)?.drawing ?? {};
  const style = `max-width:${width}px;min-width:${Math.round(width * SMALLEST_CHART)}px`;
  return (
    <figure class="chart">
      {chart.caption && <figcaption>{chart.caption}</figcaption>}
      <div {...SCROLLS}>
        {/* Vega has escaped the text in this SVG. */}
        <div role="img" aria-label={chart.alt} style={style} dangerouslySetInnerHTML={{ __html: svg }} />
      </div>
      <div class="small">{downloadsHtml(chart, place)}</div>
    </figure>
  );
}

function pairsHtml(kind: string, pairs: (readonly Inline[])[], place: Place): ComponentChildren {
  return (
    <dl class={kind}>
      {pairs.map(([name, ...values]) => (
        <div>
          <dt>{inlineHtml(name, place)}</dt>
          {values.map((value) => value !== undefined && <dd>{inlineHtml(value, place)}</dd>)}
        </div>
      ))}
    </dl>
  );
}

function diffHtml(text: string): ComponentChildren {
  return text
    .split(/(?<=\n)/)
    .map((line) => (/^[+-]/.test(line) ? <span class={line.startsWith("+") ? "good" : "bad"}>{line}</span> : line));
}

function cellHtml(cell: NotebookCell, place: Place): ComponentChildren {
  switch (cell.kind) {
    case "prose":
      return blocksHtml(cell, place);
    case "table":
      return tableHtml(cell, place);
    case "chart":
      return chartHtml(cell, place);
    case "figures":
      return pairsHtml(
        "figures",
        cell.figures.map(({ label, value, detail }) => [label, value, detail]),
        place,
      );
    case "facts":
      return pairsHtml("facts", cell.facts, place);
    case "list":
      return (
        <ul>
          {cell.items.map((item) => (
            <li>{inlineHtml(item, place)}</li>
          ))}
        </ul>
      );
    case "verdict":
      return (
        <div class={`verdict ${cell.tone}`}>
          <p class="headline">{cell.headline}</p>
          {blocksHtml(cell.explanation, place)}
        </div>
      );
    case "note":
      return <div class={`note ${cell.tone}`}>{blocksHtml(cell.text, place)}</div>;
    case "quote":
      return (
        <figure class="quote">
          <blockquote>{cell.text}</blockquote>
          {cell.source !== undefined && <figcaption>{inlineHtml(cell.source, place)}</figcaption>}
        </figure>
      );
    case "code":
      return (
        <figure class="code">
          {cell.label && <figcaption>{cell.label}</figcaption>}
          <pre>{cell.language === "diff" ? diffHtml(cell.text) : cell.text}</pre>
        </figure>
      );
    case "details":
      return (
        <details class={cell.quiet ? "source" : undefined} open={cell.open}>
          <summary>{inlineHtml(cell.summary, place)}</summary>
          {cellsHtml(cell.cells, place)}
        </details>
      );
    case "columns":
      return (
        <div class="columns">
          {cell.columns.map((cells) => (
            <div>{cellsHtml(cells, place)}</div>
          ))}
        </div>
      );
  }
}

export function cellsHtml(cells: NotebookCell[], place: Place): ComponentChildren {
  return cells.map((cell) => cellHtml(cell, place));
}
