// Lets each table of data be sorted by a column and downloaded as CSV. Names come from the user's
// scenario, so they reach the page only as text nodes, never as markup.
"use strict";

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function button(onClick, ...children) {
  const node = element("button", "", ...children);
  node.type = "button";
  node.onclick = onClick;
  return node;
}

function download(title, ending, address) {
  const link = element("a");
  link.href = address;
  link.download = (title.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "table") + ending;
  link.click();
}

/** Sorts by the numbers behind the cells, or else by their text. Empty cells stay last. */
function sortBy(table, column) {
  const heads = [...table.tHead.rows[0].cells];
  const sign = heads[column].ariaSort === "ascending" ? -1 : 1;
  heads.forEach((head) => (head.ariaSort = null));
  heads[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const order = (a, b) => {
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    const numeric = "value" in a.dataset && "value" in b.dataset;
    return sign * (numeric ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent, "en", { numeric: true }));
  };
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort((a, b) => order(a.cells[column], b.cells[column])));
}

/** As in the result files, text that a spreadsheet would run as a formula gets an apostrophe. */
function csvText(text) {
  return '"' + text.replace(/^[=+\-@\t\r']/, "'$&").replaceAll('"', '""') + '"';
}

function csv(table) {
  const rows = [...table.rows].map((row) =>
    [...row.cells].map((cell) => cell.dataset.value ?? csvText(cell.dataset.name ?? cell.textContent)).join(","));
  return rows.join("\n") + "\n";
}

for (const listing of document.querySelectorAll(".listing.data")) {
  const table = listing.querySelector("table");
  [...table.tHead.rows[0].cells].forEach((head, column) =>
    head.append(button(() => sortBy(table, column), ...head.childNodes)));
  const title = (listing.querySelector("h3") ?? listing.closest("section").querySelector("h2")).textContent;
  const save = button(() => download(title, ".csv", "data:text/csv;charset=utf-8," + encodeURIComponent(csv(table))), "Download CSV");
  save.className = "tool";
  listing.lastElementChild.prepend(save, " ");
}
