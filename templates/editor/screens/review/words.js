// A block's title, key, notes and text, each in a field. One with markup shows as it prints until it is typed in.

import { button, field, h } from "../../kit.js";
import { contentOf } from "../../table/cells.js";

const MARKUP = "**bold**, *italic*, and \\* for a star that prints.";

// `mend(text, now)` saves one, and `look(spot)` shows where it was read.
export function wordsView({ language, mend, look }) {
  const element = h(".review-words");
  let [drawn, lines] = [null, []];

  function line(text) {
    const save = () => area.value !== text.text && mend(text, area.value);
    // Going to another window, to look something up, ends no typing.
    const onblur = () => document.activeElement === area || save();
    const area = h("textarea", { rows: 1, value: text.text, lang: language, onblur, onfocus: () => look(text.spot) });
    const printed = text.paragraphs.length > 0 && h(".printed", { "aria-hidden": "true" }, contentOf(text));
    const made = field(text.name, printed ? h(".with-markup", area, printed, h("p.hint", MARKUP)) : area);
    const remove = () => ((area.value = ""), save());
    if (text.at[1] !== "title") made.append(button("✕", remove, { kind: "plain.small", tabIndex: -1, "aria-label": `Remove ${text.name}` }));
    return { text, area, made };
  }

  // What is being typed stays with its own text, whose number changes when an earlier one goes.
  function draw({ id, texts }) {
    if (drawn === (drawn = JSON.stringify([id, texts]))) return;
    const active = lines.find(({ area }) => area === document.activeElement);
    for (const { area } of lines) area.onblur = null;
    lines = texts.map(line);
    element.replaceChildren(...lines.map(({ made }) => made));
    if (!active) return;
    const alike = lines.filter(({ text }) => text.text === active.text.text && String(text.at.slice(0, 2)) === String(active.text.at.slice(0, 2)));
    const again = (alike.length ? alike : lines).find(({ text }) => String(text.at) === String(active.text.at)) ?? alike[0];
    if (!again) return;
    if (active.area.value !== active.text.text) again.area.value = active.area.value;
    again.area.focus();
    again.area.setSelectionRange(active.area.selectionStart, active.area.selectionEnd);
  }

  return { element, draw };
}
