/** Sorting, searching and printing. Pages are complete without it. */
export const SCRIPT = `"use strict";

// A shortened table shows the first of all its rows that match, in their present order.
function showRows(table) {
  const limit = Number(table.dataset.limit ?? Infinity);
  const rows = [...table.tBodies[0].rows];
  let matches = 0;
  for (const row of rows) row.hidden = row.classList.contains("unmatched") || ++matches > limit;
  const extent = table.closest("figure").querySelector(".extent");
  if (!extent) return;
  extent.hidden = matches <= limit;
  extent.firstChild.data = "The first " + limit + " of " + matches.toLocaleString("en-US") + " rows. ";
}

function addShowAll(table) {
  const button = Object.assign(document.createElement("button"), { textContent: "Show all" });
  button.addEventListener("click", () => {
    delete table.dataset.limit;
    showRows(table);
    table.parentElement.focus({ preventScroll: true });
  });
  table.closest("figure").querySelector(".extent").append(button);
  showRows(table);
}

function sortBy(table, header) {
  const numeric = header.classList.contains("number");
  const was = header.getAttribute("aria-sort");
  const descending = was ? was === "ascending" : numeric;
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const collator = new Intl.Collator("en", { numeric: true });
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: numeric ? cell.dataset.sort : cell.textContent.replace(/^\\u2013$/, "") };
  });
  keyed.sort((a, b) => {
    if (!a.key || !b.key) return !a.key - !b.key;
    return (numeric ? a.key - b.key : collator.compare(a.key, b.key)) * (descending ? -1 : 1);
  });
  table.tBodies[0].append(...keyed.map(({ row }) => row));
  showRows(table);
}

function addSorting(table) {
  for (const header of table.tHead.rows[0].cells) {
    if (!header.textContent) continue;
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(table, header));
    header.append(button);
  }
}

function addSearch(table) {
  const input = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search" });
  const status = document.createElement("output");
  const box = Object.assign(document.createElement("div"), { className: "search" });
  input.setAttribute("aria-label", "Search this table");
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\\s+/);
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      row.classList.toggle("unmatched", !words.every((word) => text.includes(word)));
    }
    showRows(table);
    const matches = rows.filter((row) => !row.classList.contains("unmatched")).length;
    status.value = input.value ? matches + " of " + rows.length + " rows" : "";
  });
  box.append(input, status);
  table.parentElement.before(box);
}

for (const table of document.querySelectorAll("figure.table table:not([data-partial])")) {
  if ("limit" in table.dataset) addShowAll(table);
  if (table.tBodies[0].rows.length > 2) addSorting(table);
  if ("search" in table.dataset) addSearch(table);
}

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open], .source)")];
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => details.removeAttribute("open")), { once: true });
});
`;
