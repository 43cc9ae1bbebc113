// The doubt at hand: what is asked, the reading to accept or type over, and the other readings.

import { button, counted, h } from "../../kit.js";

const MOST_CHOICES = 9;
const CONTEXT = 14; // characters shown on either side of where two readings differ
const key = (name) => h("kbd", name);

export function doubtCard({ answer, step, open, toTable, adjust, uncrop, go }) {
  let shown = { name: null, text: "", others: [] };
  const reading = h("textarea.reading", { rows: 1, spellcheck: false, "aria-describedby": "doubt-words" });
  const accept = button([], () => take(reading.hidden ? undefined : reading.value), { kind: "primary" });
  const heading = h(".doubt-head");
  const question = h("p.doubt-words", { id: "doubt-words", "aria-live": "polite" });
  const choices = h(".toolbar.choices");
  const entry = h(".doubt-entry", reading, accept);
  const element = h("section.doubt", { "aria-label": "The doubt at hand" }, heading, question, h(".doubt-answers", entry, choices));

  const isTyped = () => !reading.hidden && reading.value !== shown.text;

  // From then on the field holds nothing that is not saved.
  function take(text, how) {
    const isNew = text !== undefined && text.trim() !== shown.text.trim();
    if (text !== undefined) shown.text = reading.value = text;
    reading.dispatchEvent(new Event("saved"));
    return answer(isNew ? text.trim() : undefined, how);
  }

  function finish() {
    if (isTyped()) take(reading.value, { advance: false });
  }

  function focus() {
    if (entry.hidden) return choices.querySelector("button")?.focus();
    if (reading.hidden) return accept.focus();
    reading.focus();
    // Typing replaces a short reading, and must not wipe out a long one.
    const quoted = shown.quote && new RegExp(shown.quote.replace(/[^\p{L}\p{N}]+/gu, "[^\\p{L}\\p{N}]*"), "u").exec(reading.value);
    const start = quoted?.index ?? (shown.others.length ? difference(shown.text, shown.others[0]).start : 0);
    if (shown.isShort) reading.select();
    else reading.setSelectionRange(start, start);
    reading.scrollTop = shown.isShort ? 0 : (start / reading.value.length) * reading.scrollHeight - 24;
  }

  function draw({ block, cell, text, doubts, left, faults, unseen, hasPage }) {
    const subject = cell || text;
    const [first] = doubts;
    const name = JSON.stringify([block.id, cell ? [cell.row, cell.column] : [first?.key, first?.at, first?.quote]]);
    const others = (first?.others ?? cell?.others ?? []).slice(0, MOST_CHOICES);
    const value = subject ? subject.text : "";
    if (name !== shown.name || (!isTyped() && value !== shown.text)) reading.value = shown.text = value;
    Object.assign(shown, { name, others, quote: first?.quote, isShort: value.length < (cell ? 60 : 12) });
    reading.hidden = !subject;
    reading.classList.toggle("long", value.length >= 60 || value.includes("\n"));
    reading.setAttribute("aria-label", subject ? `What it reads: ${subject.name}` : "What it reads");
    entry.hidden = !subject && !first;
    accept.replaceChildren(first ? (subject ? "Accept " : "Leave it as it is ") : "Save ", key("Enter"));
    element.className = `doubt ${first ? "warning" : left.length ? "" : "good"}`;

    const title = subject?.name ?? (first ? (first.about === "table" ? "The table as a whole" : block.title) : null);
    heading.replaceChildren(
      h("h2.grow", title ?? (left.length ? block.title : "Every doubt is settled")),
      h("span.quiet", { role: "status" }, left.length ? `${tally(left)} left` : subject ? "No doubts left" : ""),
      ...(left.length
        ? [
            button("‹", () => step(-1), { kind: "small", "aria-label": "Previous doubt" }),
            button(["Next ", h("kbd.inside", "Tab"), h("kbd.outside", "F8")], () => step(1), { kind: "small", "aria-label": "Next doubt" }),
          ]
        : subject ? [button("Print it", () => go("print"), { kind: "small" })] : []),
    );
    const asked = doubts.map(({ words, is_question }) => (is_question ? words : `Assumed: ${words}`));
    if (first?.quote && !value.startsWith(first.quote)) asked.push(`See from “${first.quote}”.`);
    question.textContent = [...new Set(asked)].join(" ") || advice({ subject, left, faults, unseen, hasPage });

    const mayRead = hasPage && block.cells.length > 0;
    const tools = [
      others.map((other, n) => button([key(`Alt+${n + 1}`), " ", marked(other, value)], () => take(other), { kind: "choice", title: other })),
      cell?.has_picture && button("Remove its picture", uncrop, { kind: "small.plain" }),
      first?.about === "table" && mayRead && button("Adjust its box and read it again", adjust),
      first?.about === "other" && button("Change it in Edit", () => go("edit", ...first.at)),
      !subject && !first && left.length > 0 && button("Go to the next doubt", () => step(1), { kind: "primary" }),
      !subject && !left.length && [
        unseen.length > 0 && button("Look over the next block", () => open(unseen[0]), { kind: "primary" }),
        button("Print it", () => go("print"), { kind: !unseen.length && "primary" }),
        button(faults ? `See ${counted(faults, "finding")} in Edit` : "Edit it", () => go("edit")),
        button("Arrange its sides", () => go("layout")),
      ],
    ].flat(2).filter(Boolean);
    const focused = [...choices.children].indexOf(document.activeElement);
    choices.replaceChildren(...tools);
    tools[focused]?.focus();
  }

  element.addEventListener("keydown", (event) => {
    const isMain = event.target === reading || event.target === accept;
    const turn = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const readings = [shown.text, ...shown.others];
    if (!isMain || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && !event.shiftKey) event.repeat || accept.click();
    else if (event.key === "Tab" && element.matches(".warning")) step(event.shiftKey ? -1 : 1);
    else if (event.key === "Escape") isTyped() ? ((reading.value = shown.text), focus()) : leave();
    else if (turn && shown.isShort && shown.others.length) {
      reading.value = readings.at((readings.indexOf(reading.value) + turn) % readings.length);
      reading.select();
    } else return;
    event.preventDefault();
  });

  // Tab belongs to the doubts here, so Escape is the way out for a keyboard.
  async function leave() {
    heading.querySelector("button")?.focus();
    await toTable();
  }

  // Going to another window, to look something up, ends no typing.
  reading.addEventListener("blur", () => document.hasFocus() && finish());
  element.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

  function choiceFor(code) {
    const other = shown.others[code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] - 1];
    return other === undefined ? null : () => take(other);
  }

  return { element, draw, focus, finish, choiceFor };
}

function tally(doubts) {
  const count = (asks) => new Set(doubts.filter(({ is_question }) => is_question === asks).map(({ key }) => key)).size;
  const parts = [[count(true), "question"], [count(false), "assumption"]];
  return parts.filter(([n]) => n).map((part) => counted(...part)).join(" and ");
}

function advice({ subject, left, faults, unseen, hasPage }) {
  if (subject) return "There is no doubt about this cell. If it is wrong all the same, type over it.";
  if (left.length) return "There is no doubt about this block.";
  return [
    hasPage ? "A page can be misread with no doubt at all, so compare each block with it before you print." : "The card is ready to print.",
    unseen.length > 0 && `You have not yet seen ${counted(unseen.length, "block")}.`,
    faults > 0 && "The check has found something to look at.",
  ].filter(Boolean).join(" ");
}

function difference(text, other) {
  const most = Math.min(text.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && text[start] === other[start]) start += 1;
  while (end < most - start && text.at(-1 - end) === other.at(-1 - end)) end += 1;
  return { start, end: other.length - end };
}

// Another reading, cut down to where it differs.
function marked(other, text) {
  if (!other) return h("i", "nothing");
  const { start, end } = difference(text, other);
  const [from, to] = [start > CONTEXT + 4 ? start - CONTEXT : 0, end + CONTEXT + 4 < other.length ? end + CONTEXT : other.length];
  return h("span", from > 0 && "…", other.slice(from, start), h("mark", other.slice(start, end)), other.slice(end, to), to < other.length && "…");
}
