/** Sorting, filtering and printing. Pages are complete without it. */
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

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const facetsOf = (row) => JSON.parse(row.dataset.facets ?? "{}");

function menuOf(label, rows) {
  const values = [...new Set(rows.map((row) => facetsOf(row)[label]))].sort();
  const menu = element("select", { name: label.toLowerCase(), ariaLabel: label });
  menu.append(new Option("Any " + label.toLowerCase(), ""), ...values.map((value) => new Option(value)));
  return menu;
}

// The address holds the filter, since a page from file:// is loaded afresh on Back.
function remember(controls) {
  const url = new URL(location.href);
  for (const { name, value } of controls) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  if (url.href !== location.href) history.replaceState(null, "", url);
}

// The heading above a table, and all that follows it up to the next.
function sectionOf(table) {
  let part = table.closest("figure");
  while (part && part.tagName !== "H2") part = part.previousElementSibling;
  const parts = [];
  for (; part && (parts.length === 0 || part.tagName !== "H2"); part = part.nextElementSibling) parts.push(part);
  return parts;
}

function addSearch(tables, name) {
  const rowsOf = (table) => [...table.tBodies[0].rows];
  const rows = tables.flatMap(rowsOf);
  const input = element("input", { type: "search", name, placeholder: "Search", ariaLabel: "Search the rows below" });
  const menus = Object.keys(facetsOf(rows[0])).map((label) => menuOf(label, rows));
  const controls = [input, ...menus];
  const status = element("output");
  const surface = menus.find((menu) => menu.name === "surface");
  const sections = new Map(surface ? tables.map((table) => [table, sectionOf(table)]) : []);
  function filter() {
    const words = input.value.toLowerCase().split(/\\s+/);
    const matches = (row) => {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      const isChosen = (menu) => !menu.value || facetsOf(row)[menu.ariaLabel] === menu.value;
      return words.every((word) => text.includes(word)) && menus.every(isChosen);
    };
    const found = new Set(rows.filter(matches));
    for (const row of rows) row.classList.toggle("unmatched", !found.has(row));
    for (const table of tables) {
      table.parentElement.classList.toggle("none", !rowsOf(table).some((row) => found.has(row)));
      showRows(table);
    }
    for (const [table, parts] of sections) {
      const isOther = surface.value && !rowsOf(table).some((row) => facetsOf(row).Surface === surface.value);
      for (const part of parts) part.classList.toggle("other", Boolean(isOther));
    }
    status.value = controls.some(({ value }) => value) ? found.size + " of " + rows.length + " rows" : "";
  }
  const box = element("div", { className: "search" });
  box.addEventListener("input", () => {
    filter();
    remember(controls);
  });
  for (const control of controls) {
    control.autocomplete = "off";
    control.value = new URLSearchParams(location.search).get(control.name) ?? "";
  }
  for (const menu of menus) if (menu.selectedIndex < 0) menu.value = "";
  box.append(...controls, status);
  // Each surface has a heading, and the box filters them all.
  (sections.get(tables[0])?.[0] ?? tables[0].parentElement).before(box);
  filter();
}

// Headings stick to the window only outside a box that scrolls, so a table has one only while it needs it.
function fit(table) {
  const box = table.parentElement;
  const overflows = () => table.offsetWidth > box.clientWidth;
  box.classList.remove("tight");
  box.classList.toggle("tight", overflows());
  box.dataset.fits = !overflows();
}

const tables = [...document.querySelectorAll("figure.table table")];
const whole = tables.filter((table) => !("partial" in table.dataset));
for (const table of whole) {
  if ("limit" in table.dataset) addShowAll(table);
  if (table.tBodies[0].rows.length > 2) addSorting(table);
}
const faceted = whole.filter((table) => "faceted" in table.dataset);
const searched = whole.filter((table) => "search" in table.dataset && !faceted.includes(table));
const groups = [faceted, ...searched.map((table) => [table])].filter((group) => group.length > 0);
for (const [at, group] of groups.entries()) addSearch(group, at === 0 ? "q" : "q" + (at + 1));

const refit = () => tables.forEach(fit);
refit();
for (const event of ["resize", "toggle", "input", "click"]) addEventListener(event, () => requestAnimationFrame(refit), true);

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open], .source)")];
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => details.removeAttribute("open")), { once: true });
});
`;
