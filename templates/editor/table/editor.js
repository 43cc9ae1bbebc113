// The table editor, as the Edit and Review screens mount it. Rows and columns count from 0, in the
// table as it is written. A typed cell is drawn at once, over what the server last said, until it is saved.

import { ask, change } from "../api.js";
import { h, inWords, put, sentence, setStatus, toast, undoable } from "../kit.js";
import { mending } from "../mending.js";
import { slipOrErratum } from "../screens/errata/asking.js";
import { matrixOf, styled } from "./cells.js";
import { copy, pasted } from "./clipboard.js";
import { Entry } from "./entry.js";
import { longCell } from "./long.js";
import { Selection } from "./selection.js";
import { Sheet, letter } from "./sheet.js";
import { toolbar } from "./toolbar.js";
import { keyOf, withInserted, withTyped } from "./unsaved.js";

// Each kind of note on a cell, with its tone, from the one that shows most to the one that shows least.
const TONES = { error: "error", doubt: "warning", warning: "warning", question: "warning", correction: "note" };

export async function tableEditor(element, { block, reviewing = false, onSelect, onChange }) {
  let [view] = await Promise.all([ask("table.table", { block }), styled, document.fonts.load("600 15px Fira")]);
  let matrix = matrixOf(view.cells);
  const unsaved = new Map(); // each change that is on its way, with what draws it
  let run = null; // the last of them, if more typed cells may join it
  let [marks, found, notes] = [[], [], new Map()];
  let queue = Promise.resolve();
  let [waiting, isGone, reported] = [0, false, ""];
  const selection = new Selection(() => matrix);
  let area = selection.area;

  // Drawing

  function draw() {
    if (isGone) return;
    matrix = matrixOf([...unsaved.values()].reduce((cells, drawn) => drawn(cells), view.cells));
    area = selection.area;
    gatherNotes();
    sheet.draw(matrix, view.header);
    moved();
  }

  function gatherNotes() {
    notes = new Map();
    const add = (cell, note) => cell && notes.set(cell, [...(notes.get(cell) ?? []), note]);
    for (const { row, column, ...note } of marks) add(matrix[row]?.[column], note);
    for (const finding of found) {
      const at = finding.severity !== "note" && positionOf(finding.at);
      if (at) add(matrix[at.row][at.column], { kind: finding.severity, words: sentence(inWords(finding).replace(`${view.title}: `, "")), finding });
    }
    for (const cell of new Set(matrix.flat())) {
      for (const note of cell.notes ?? []) if (!(reviewing && note.kind === "question")) add(cell, note);
    }
  }

  // A row's or a column's own finding stands at its label.
  function positionOf([id, ...at] = []) {
    const same = (address) => address?.length === at.length + 1 && at.every((name, n) => name === address[n + 1]);
    const cell = id === block && (view.cells.find((one) => same(one.now_at)) ?? view.cells.find((one) => same(one.at)));
    if (cell || id !== block) return cell || null;
    const index = (way, name) => view[way].findIndex((line, n) => (way === "columns" || n >= view.header) && [line.now, line.name].includes(name));
    const isLine = at.length === 2 && ["rows", "columns"].includes(at[0]);
    const row = at[0] === "columns" && isLine ? Math.max(view.header - 1, 0) : index("rows", at[isLine ? 1 : 0]);
    const column = at.length === 1 || (isLine && at[0] === "rows") ? 0 : index("columns", at[1]);
    return row >= 0 && column >= 0 && at.length <= 2 ? { row, column } : null;
  }

  function decorate(box, row, column) {
    const [inRows, inColumns] = [row >= area.top && row <= area.bottom, column >= area.left && column <= area.right];
    const cell = matrix[row]?.[column];
    if (row < 0) box.dataset.name = (view.header && view.columns[column]?.name) || "";
    if (!cell) return void box.classList.toggle("lit", inRows || inColumns);
    const own = notes.get(cell) ?? [];
    box.ariaSelected = inRows && inColumns;
    box.title = own.map(({ words }) => words).join("\n");
    box.classList.toggle("in-range", inRows && inColumns && column + cell.columns - 1 <= area.right);
    box.classList.toggle("active", cell === selection.active);
    box.classList.toggle("corrected", own.some(({ kind }) => kind === "correction"));
    box.dataset.mark = Object.keys(TONES).find((kind) => own.some((note) => note.kind === kind)) ?? (own.length ? "remark" : "");
  }

  function nameOf({ row, column }) {
    const rowName = row < view.header ? `Header row ${row + 1}` : `Row ${view.rows[row]?.name || row + 1}`;
    return `${rowName}, column ${(view.header && view.columns[column]?.name) || letter(column)}`;
  }

  // After the selection has changed. `position` is to be brought into view.
  function moved(position) {
    const cell = selection.active;
    area = selection.area;
    entry.field.setAttribute("aria-label", `${view.title}: ${nameOf(cell)}`);
    tools.update(selection.chosen, view.header, matrix.length);
    const own = (notes.get(cell) ?? []).filter(({ kind, words }) => words && !(reviewing && kind === "doubt"));
    put(status, [
      h("p.hint", h("b", nameOf(cell)), h("span.unseen", `: ${cell.text || "empty"}`), view.added.length > 0 && ` · Errata add ${view.added.join(", ")}`),
      ...own.map(({ kind, words, finding }) => h(`.notice.${TONES[kind] ?? "remark"}`, words, finding && mending(finding))),
    ]);
    if (position) {
      sheet.reveal(position);
      sheet.boxOf(selection.cellAt(position))?.scrollIntoView({ block: "nearest" });
    }
    sheet.redecorate();
    entry.place();
    const now = { row: cell.row, column: cell.column, at: cell.now_at ?? cell.at };
    if (reported && reported !== (reported = keyOf(now))) onSelect?.(now);
  }

  // Saving

  // One at a time, since each may ask a question first, and must see the labels that the last one left.
  function inOrder(task) {
    [waiting, run] = [waiting + 1, null];
    const done = queue.then(task).finally(() => (waiting -= 1));
    queue = done.catch(() => {});
    return done;
  }

  async function send(name, given) {
    try {
      view = await change(`table.${name}`, { block, reviewing, ...given });
    } catch (refusal) {
      if (!refusal.shown) throw refusal;
      return false;
    }
    for (const words of view.told) undoable(words);
    return true;
  }

  // `then` is the range to choose. It is chosen at once, so that typing can go on.
  function reshape(name, given, then) {
    entry.finish();
    const before = [selection.anchor, selection.far];
    if (then) selection.set(...then);
    if (name === "insert") {
      unsaved.set(given, withInserted(given));
      draw();
    }
    return inOrder(async () => {
      const isSaved = await send(name, given).finally(() => unsaved.delete(given));
      if (!isSaved) selection.set(...before);
      draw();
      if (then && !isGone) sheet.reveal(selection.anchor);
      if (isSaved) onChange?.();
    });
  }

  // What the import has repaired counts as written, since saving the cell withdraws the repair.
  const writtenOf = (cell) => (cell.repaired ? cell.text : (cell.written ?? cell.text));
  const textOf = (cell) => (reviewing ? writtenOf(cell) : cell.text);

  function setCells(cells) {
    const own = new Map(cells.map((cell) => [keyOf(cell), cell]));
    unsaved.set(own, withTyped(own));
    setStatus("busy", "Saving…");
    draw();
    inOrder(() => saveAll(own));
    return own;
  }

  // Cells that are typed faster than they are saved share one saving, and one question.
  function typed({ row, column }, text) {
    if (!unsaved.has(run)) return void (run = setCells([{ row, column, text }]));
    run.set(keyOf({ row, column }), { row, column, text });
    draw();
  }

  async function saveAll(own) {
    try {
      while (own.size) {
        const cells = [...own.values()];
        const paused = async () => (await entry.paused(), [...own.values()].every((cell) => cells.includes(cell)));
        setStatus("busy", "Saving…");
        const outcome = await saveCells(cells, { paused, resume: (event) => entry.resume(event) });
        if (outcome === "later") continue;
        for (const cell of cells) if (own.get(keyOf(cell)) === cell) own.delete(keyOf(cell));
        if (outcome) onChange?.();
      }
    } finally {
      unsaved.delete(own);
      draw();
    }
  }

  // Gives whether anything has changed, or "later".
  async function saveCells(cells, typist) {
    const saved = matrixOf(view.cells);
    const cellOf = ({ row, column }) => (saved[row]?.[column]?.row === row && saved[row][column].column === column ? saved[row][column] : null);
    const isSame = (one) => cellOf(one) && textOf(cellOf(one)) === one.text.trim();
    const retyped = cells.filter((one) => cellOf(one) && !isSame(one));
    const changes = retyped.map((one) => ({ at: cellOf(one).at, was: cellOf(one).text, now: one.text.trim() }));
    const answer = reviewing ? "slip" : await slipOrErratum(changes, typist);
    if (answer === "later") return answer;
    // Where an erratum says it, the written text stays.
    const keeps = (one) => isSame(one) || (answer === "erratum" && retyped.includes(one));
    const written = cells.map((one) => (keeps(one) ? { ...one, text: writtenOf(cellOf(one)) } : one));
    const differs = (one, n) => {
      const old = cellOf(one);
      const isRemade = one.prose !== undefined && (one.prose !== Boolean(old?.prose) || (one.picture ?? null) !== (old?.picture ?? null));
      return !keeps(cells[n]) || isRemade || one.rows * one.columns > 1;
    };
    const left = answer ? written.filter(differs) : [];
    if (answer === "erratum") view = await ask("table.table", { block });
    if (left.length) return send("set_cells", { cells: left });
    setStatus("ready", "Saved");
    return answer === "erratum";
  }

  // Commands

  function span(way) {
    const { top, left, bottom, right } = selection.lines;
    return way === "rows" ? { first: top, last: bottom, count: matrix.length } : { first: left, last: right, count: matrix[0].length };
  }

  function lines(way, first, last = first) {
    const key = way.slice(0, -1);
    return [{ ...selection.anchor, [key]: first }, { ...selection.far, [key]: last }];
  }

  const table = {
    span,
    textOf,
    moved,
    focus: () => entry.focus(),
    menuAt: (place) => tools.menuAt(place),
    typed,
    // At the caret of whichever field is being typed in, or else at the end of the active cell.
    addSign(sign) {
      if (!document.activeElement.matches("textarea:not(.table-entry), [data-editing], input[type=text], input:not([type])")) entry.begin();
      document.execCommand("insertText", false, sign);
    },
    clear: () => setCells(selection.chosen.map(({ row, column }) => ({ row, column, text: "", prose: false }))),
    merge: () => reshape("merge", { area }),
    unmerge: () => reshape("unmerge", { area }),
    setHeader: (count) => reshape("set_header", { count }),
    colour: (key, colour) => reshape("colour", { area, key, colour }),
    split: (way, cut) => reshape("split", { way, index: span(way).first, cut }),
    shift: (down, across) => table.move(down ? "rows" : "columns", down || across),
    insert(way, after) {
      const { first, last } = span(way);
      const index = after ? last + 1 : first;
      const start = way === "rows" ? { row: index, column: 0 } : { row: 0, column: index };
      reshape("insert", { way, index, count: last - first + 1 }, [start]);
    },
    remove(way) {
      const { first, last, count } = span(way);
      reshape("delete", { way, first, last }, [lines(way, Math.min(first, count - (last - first) - 2))[0]]);
    },
    move(way, by) {
      const { first, last, count } = span(way);
      if (first + by >= 0 && last + by < count) reshape("move", { way, first, last, to: first + by }, lines(way, first + by, last + by));
    },
    join(way) {
      const { first, last } = span(way);
      reshape("join", { way, first, last: Math.max(last, first + 1) }, lines(way, first));
    },
    async longCell() {
      entry.finish();
      const cell = selection.active;
      const made = await longCell(cell, textOf(cell), nameOf(cell));
      entry.focus();
      if (made) setCells([{ row: cell.row, column: cell.column, ...made }]);
    },
  };

  function onCopy(event) {
    if (entry.cell) return;
    event.preventDefault();
    const cut = (cell) => {
      const [column, right] = [Math.max(cell.column, area.left), Math.min(cell.column + cell.columns - 1, area.right)];
      return { ...cell, text: textOf(cell), row: cell.row - area.top, column: column - area.left, columns: right - column + 1 };
    };
    copy(event.clipboardData, selection.cells().map(cut));
    if (event.type === "cut") table.clear();
  }

  // One cell fills the whole range. More are put down from its corner, and the table grows to hold them.
  async function onPaste(event) {
    if (entry.cell) return;
    event.preventDefault();
    const [{ top, left }, { chosen }] = [area, selection];
    const { cells, left_out } = await pasted(event.clipboardData);
    if (!cells.length || isGone) return;
    if (left_out) toast("Only the table was pasted, and not the words around it.");
    const fills = cells.length === 1 && cells[0].rows * cells[0].columns === 1;
    const placed = fills
      ? chosen.map(({ row, column }) => ({ ...cells[0], row, column }))
      : cells.map((cell) => ({ ...cell, row: top + cell.row, column: left + cell.column }));
    const end = (key) => placed.reduce((most, cell) => Math.max(most, cell[key] + cell[`${key}s`] - 1), 0);
    if (!fills) selection.set({ row: top, column: left }, { row: end("row"), column: end("column") });
    setCells(placed);
  }

  // Undo must come after the cells that are still on their way.
  function holdUndo(event) {
    if (!waiting || entry.cell || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
    event.stopPropagation();
    event.preventDefault();
    queue.then(() => entry.field.dispatchEvent(new KeyboardEvent("keydown", event)));
  }

  function holdClosing(event) {
    entry.finish();
    if (waiting) event.preventDefault();
  }

  const frame = h(".table-sheet");
  const status = h(".table-status", { role: "status" });
  const body = h(".table-frame", frame);
  const tools = toolbar(table);
  element.replaceChildren(h(".table-editor", tools.element, body, status));
  const sheet = new Sheet(frame, { decorate, onLayout: () => isGone || entry?.place() });
  const entry = new Entry(sheet, selection, table);
  body.append(entry.field);
  const listeners = { copy: onCopy, cut: onCopy, paste: onPaste, keydown: holdUndo };
  for (const [name, listener] of Object.entries(listeners)) entry.field.addEventListener(name, listener);
  entry.field.addEventListener("contextmenu", (event) => entry.cell ?? event.preventDefault());
  frame.addEventListener("contextmenu", (event) => {
    const at = sheet.positionOf(event.target);
    if (!at) return;
    event.preventDefault();
    const show = () => tools.menuAt({ left: event.clientX, bottom: event.clientY }, at);
    // A menu that opens while the button is down would close as it comes up.
    if (event.buttons) addEventListener("mouseup", () => setTimeout(show), { once: true });
    else show();
  });
  addEventListener("beforeunload", holdClosing);
  draw();
  reported = "none";
  frame.addEventListener("mousedown", () => (reported = "none"), true);

  function select(row, column, { focus = true } = {}) {
    entry.finish();
    selection.set({ row, column });
    moved(selection.anchor);
    if (focus) entry.focus();
  }

  return {
    select,
    selectAt(address, options) {
      const at = positionOf(address);
      if (at) select(at.row, at.column, options);
      return Boolean(at);
    },
    mark: (list) => ((marks = list), draw()),
    findings: (list) => ((found = list), draw()),
    focus: table.focus,
    refresh: () => inOrder(async () => ((view = await ask("table.table", { block })), draw())),
    async leave() {
      entry.finish();
      await queue;
      isGone = true;
      removeEventListener("beforeunload", holdClosing);
      sheet.destroy();
    },
  };
}
