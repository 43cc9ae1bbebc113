// What the errata's screens and dialogs share: a change in words, its grounds, and a block to point at.

import { Refusal, ask, change } from "../../api.js";
import { button, dialog, field, h, inWords, select, sentence, toast } from "../../kit.js";

export const AUTHORITIES = [
  ["editorial", "We players (editorial)"],
  ["official", "The designer or publisher"],
  ["house", "A house rule"],
];
export const COMPONENTS = { counters: "The counters", map: "The map", rules: "The rule book" };

export const struck = (text) => h("del", text || "(empty)");
export const added = (text) => h("ins", text || "(empty)");

export const placeLine = ({ title, where, component }) =>
  h("p.place", h("b", COMPONENTS[component] ?? title), where && ` › ${where}`);

export function changeLine({ operation, was, now, append, moved, ...entry }) {
  if (now != null) return h("p.changed", struck(was), " → ", added(now));
  if (operation === "remove") return h("p.changed", "Taken out: ", struck(was));
  if (append || entry.added) return h("p.changed", "Added: ", added(append || entry.added));
  return moved ? h("p.changed", `Moved ${moved}`) : null;
}

// A dialog whose main button saves. A refusal is shown within it, so nothing typed is lost.
// `call` gives the name and the arguments of the change. The answer is whether it was saved.
export async function saving({ title, body, label, call, wide }) {
  const fault = h("p.notice.error", { role: "alert", hidden: true });
  let busy = false;
  async function check() {
    if (busy) return false;
    busy = true;
    try {
      const warnings = await change(...(await call()), { quiet: true });
      if (Array.isArray(warnings)) for (const { message } of warnings) toast(sentence(message));
      return true;
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const errors = refusal.findings.filter(({ severity }) => severity === "error");
      Object.assign(fault, { hidden: false, textContent: errors.map(inWords).join(" ") });
      fault.scrollIntoView({ block: "nearest" });
      return false;
    } finally {
      busy = false;
    }
  }
  const actions = [{ label: "Cancel" }, { label, primary: true, value: true, check }];
  return Boolean(await dialog({ title, wide, body: [body, fault], actions }));
}

let lastGrounds = {}; // errata come in batches, from one source

// The reason, the authority, the citation and the date. `value()` gives them.
export function groundsForm(given, { label = "Reason", required = true } = {}) {
  const { why = "", authority = "editorial", source = "", date = "", print = true } = given ?? lastGrounds;
  const reason = h("textarea", { value: why, required, rows: 2, onkeydown: submitOnEnter });
  const cited = h("input", { value: source, placeholder: "Second printing, a forum thread…" });
  const dated = h("input", { value: date, placeholder: given ? "2024-05-31" : "Today" });
  const shown = h("input", { type: "checkbox", checked: print });
  const house = h("p.hint", "A house rule prints only when you ask for house rules under Print.");
  const follow = (chosen) => {
    cited.required = chosen === "official";
    house.hidden = chosen !== "house";
  };
  const by = select(AUTHORITIES, authority, follow);
  follow(authority);
  const element = h(
    ".stack",
    field(label, reason),
    h(".grounds", field("Who says so", by), field("Where they say so", cited), field("Date", dated)),
    house,
    field("Show it on the card", shown),
  );
  function value() {
    const grounds = { authority: by.value, source: cited.value, date: dated.value };
    if (!given) lastGrounds = grounds;
    return { ...grounds, why: reason.value, print: shown.checked };
  }
  return { element, value, reason };
}

function submitOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

// A block as the corrected card has it, to type changes into. `made()` gives them.
export async function blockToChange(name) {
  const block = await ask("places.block", { name });
  const changes = []; // each gives a change, or nothing
  function typedOver({ at, text, where }, tag) {
    const input = h(tag, { value: text, "aria-label": sentence(where), size: Math.min(Math.max(text.length, 2), 24) });
    const isChanged = () => input.value.trim() !== text;
    input.oninput = () => input.classList.toggle("retyped", isChanged());
    changes.push(() => isChanged() && { at, was: text, now: input.value });
    return input;
  }
  const table = drawnTable(block, (cell) => typedOver(cell, cell.text.includes("\n") ? "textarea" : "input"));
  for (const [index, row] of [...(table?.rows ?? [])].entries()) {
    if (index < block.header) continue;
    const toggle = () => remove.setAttribute("aria-pressed", row.classList.toggle("removed"));
    const words = `Take out row ${block.names[index]}`;
    const remove = button("×", toggle, { kind: "small.plain", "aria-label": words, title: words, "aria-pressed": false });
    row.append(h("td.bare", remove));
    changes.push(() => row.matches(".removed") && { at: [name, "rows", block.names[index]], remove: true });
  }
  function addRow() {
    const cells = Array.from({ length: block.width }, (_, n) => h("input.retyped", { size: 2, "aria-label": `New row, cell ${n + 1}` }));
    table.append(h("tr", cells.map((cell) => h("td", cell))));
    const add = () => cells.map((cell) => cell.value.trim());
    changes.push(() => add().some(Boolean) && { at: [name, "rows"], add: add() });
    cells[0].focus();
  }
  const texts = h(".texts", block.texts.map((text) => field(sentence(text.where), typedOver(text, "textarea"))));
  function addNote() {
    const note = h("textarea.retyped");
    texts.append(field("New note", note));
    changes.push(() => note.value.trim() && { at: [name, "notes"], add: note.value.trim() });
    note.focus();
  }
  function addModifier() {
    const kind = select([["roll", "To the roll"], ["shift", "Column shift"]], "roll", null, { "aria-label": "New modifier's kind" });
    const amount = h("input.retyped", { size: 4, placeholder: "+1", "aria-label": "New modifier's amount" });
    const when = h("input.retyped", { placeholder: "When it applies", "aria-label": "New modifier's condition" });
    texts.append(h(".field", h(".toolbar", kind, amount), when));
    const add = () => ({ [kind.value]: amount.value.trim(), when: when.value.trim() });
    changes.push(() => (amount.value || when.value) && { at: [name, "modifiers"], add: add() });
    amount.focus();
  }
  const element = h(
    ".stack",
    h(".block", table, texts),
    h(
      ".toolbar",
      h("span.hint.grow", "Type over what is wrong. Empty a text to take it out."),
      table && button("Add a row", addRow, { kind: "small" }),
      table && button("Add a modifier", addModifier, { kind: "small" }),
      name !== "(pack)" && button("Add a note", addNote, { kind: "small" }),
    ),
  );
  return { element, made: () => changes.map((one) => one()).filter(Boolean) };
}

// The same block, to choose one text of. `at()` is its address, or the block's if none is chosen.
export async function blockToPointAt(name) {
  const block = await ask("places.block", { name });
  const radios = new Map();
  function choice({ at, text, where }, lead) {
    const radio = h("input", { type: "radio", name: "about", "aria-label": `${sentence(where)}: ${text}` });
    radios.set(radio, at);
    return h("label.choice", radio, lead && h("span.quiet", `${sentence(where)}: `), text || "\u00a0");
  }
  const whole = h("label.choice", h("input", { type: "radio", name: "about", checked: true }), h("b", "All of it"));
  const element = h(".block", whole, drawnTable(block, choice), block.texts.map((text) => choice(text, true)));
  return { element, at: () => [...radios].find(([radio]) => radio.checked)?.[1] ?? [name] };
}

function drawnTable({ rows, header }, draw) {
  if (!rows.length) return null;
  const cells = (row, n) => row.map((cell) => h(n < header ? "th" : "td", { rowSpan: cell.rows, colSpan: cell.columns }, draw(cell)));
  return h("table", rows.map((row, n) => h("tr", cells(row, n))));
}

// A choice of block, with what `draw` makes of the chosen one beneath it. `drawn()` gives that.
export function blockChooser(label, choices, first, draw) {
  const place = h("div");
  let drawn;
  async function choose(name) {
    const own = (drawn = draw(name));
    const { element } = await own;
    if (own === drawn) place.replaceChildren(element ?? "");
  }
  const chooser = select(choices, choices.some(([id]) => id === first) ? first : choices[0][0], choose);
  choose(chooser.value);
  return { element: h(".stack", field(label, chooser), place), drawn: () => drawn };
}
