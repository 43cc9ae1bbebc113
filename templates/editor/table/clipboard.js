// Ranges on the clipboard, in the two forms that spreadsheets give and take: a web table, and tabs.
// Plain text is read by the server, as import reads it.
// A range is a list of cells, each { row, column, rows, columns, text }, counted from its corner.

import { ask } from "../api.js";
import { h } from "../kit.js";
import { matrixOf } from "./cells.js";

const RAISED = Object.fromEntries([..."0123456789+-"].map((sign, n) => [sign, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"[n]]));

export function copy(clipboard, cells) {
  const matrix = Array.from(matrixOf(cells), (row = []) => Array.from(row));
  const begins = (cell, row, column) => cell?.row === row && cell.column === column;
  const fields = matrix.map((line, row) => line.map((cell, column) => (begins(cell, row, column) ? cell.text : "")));
  const quoted = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = fields.map((line) => line.map(quoted).join("\t"));
  clipboard.setData("text/plain", cells.length === 1 ? cells[0].text : lines.join("\n"));
  const rows = matrix.map((_, row) => h("tr", cells.filter((cell) => cell.row === row).map(webCell)));
  clipboard.setData("text/html", `<meta charset="utf-8">${h("table", rows).outerHTML}`);
}

// Excel, LibreOffice and Google Sheets are each told in their own way that the cell is text.
// Otherwise they would make a time of 1:2, a date of 1-3, and run =A1.
function webCell({ text, rows, columns, prose, picture }) {
  const cell = h("td", text.split("\n").map((line, n) => [n > 0 && h("br"), line]));
  const attributes = {
    rowspan: rows,
    colspan: columns,
    style: 'mso-number-format:"\\@"',
    sdnum: "1033;0;@",
    "data-sheets-value": JSON.stringify({ 1: 2, 2: text }),
    "data-sheets-numberformat": JSON.stringify({ 1: 1 }),
    "data-aidgen": JSON.stringify({ text, prose: Boolean(prose), picture }),
  };
  for (const [name, value] of Object.entries(attributes)) cell.setAttribute(name, value);
  for (const one of cell.querySelectorAll("br")) one.setAttribute("style", "mso-data-placement:same-cell");
  return cell;
}

// Gives the `cells`, and whether words around them were `left_out`.
export async function pasted(clipboard) {
  // A parsed document runs no script and fetches nothing.
  const page = new DOMParser().parseFromString(clipboard.getData("text/html"), "text/html");
  const table = [...page.querySelectorAll("table")].find((one) => !one.querySelector("table"));
  if (table?.querySelector("td, th")) return { cells: fromTable(table) };
  return ask("pasting.cells", { text: clipboard.getData("text/plain") });
}

function fromTable(table) {
  const [cells, taken] = [[], new Set()];
  for (const [row, line] of [...table.rows].entries()) {
    let column = 0;
    for (const cell of line.cells) {
      while (taken.has(`${row},${column}`)) column += 1;
      const [rows, columns] = [Math.min(cell.rowSpan || Infinity, table.rows.length - row), cell.colSpan];
      // Excel also writes a span where a long text only runs on over empty cells.
      const isMerged = !/mso-ignore:\s*(col|row)span/.test(cell.getAttribute("style"));
      for (let n = 0; n < rows * columns; n++) {
        const at = { row: row + Math.floor(n / columns), column: column + (n % columns) };
        taken.add(`${at.row},${at.column}`);
        if (n === 0) cells.push({ ...contentOf(cell), ...at, ...(isMerged ? { rows, columns } : single) });
        else if (!isMerged) cells.push({ text: "", ...at, ...single });
      }
    }
  }
  return cells;
}

const single = { rows: 1, columns: 1 };

function contentOf(cell) {
  if (cell.dataset.aidgen) return JSON.parse(cell.dataset.aidgen);
  const lines = wordsOf(cell).split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return { text: lines.filter(Boolean).join("\n") };
}

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
  const name = node.localName;
  if (!name || ["style", "script", "comment"].includes(name) || node.style?.display === "none") return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  // A 3 with a footnote's 1 must not become 31.
  if (name === "sup" || node.style?.verticalAlign === "super") return words.replace(/[\d+-]/g, (sign) => RAISED[sign]);
  if (name === "sub" || node.style?.verticalAlign === "sub") return words.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);
  // Nor a struck 2 and its correction 23.
  const isStruck = ["s", "strike", "del"].includes(name) || /line-through/.test(node.style?.textDecoration);
  if (isStruck && words.trim()) return ` (struck out: ${words.trim()}) `;
  return ["br", "p", "div", "li"].includes(name) ? `\n${words}\n` : words;
}
