// One text and its translation, with what is wrong with it and the buttons that mend that.

import { change } from "../../api.js";
import { button, h, inWords, sentence } from "../../kit.js";

const PAUSE = 900; // milliseconds without a key, after which the words are saved

export class Line {
  #timer;
  #edited = false; // the field has words that are not yet sent
  #sending = 0;

  // `reload` asks for every line's state again, and `next` moves on from a field.
  constructor(lang, sourceLang, { reload, next }) {
    Object.assign(this, { lang, reload, next });
    this.input = h("textarea", {
      lang,
      rows: 1,
      oninput: () => this.#typed(),
      onblur: () => this.save(),
      onkeydown: (event) => this.#key(event),
    });
    this.source = h("p.source", { lang: sourceLang });
    this.hint = h("p.hint");
    this.remarks = h(".remarks");
    this.element = h(".line", h("div", this.source, this.hint), h("div", this.input, this.remarks));
  }

  draw(line) {
    if (!this.#edited && !this.#sending && this.input.value.trim() !== line.text) this.input.value = line.text;
    if (JSON.stringify(line) === JSON.stringify(this.line)) return;
    this.line = line;
    this.element.dataset.state = line.state;
    this.source.textContent = line.source;
    this.hint.textContent = sentence(line.hint);
    this.input.placeholder = line.suggestion || (line.state === "optional" ? "May stay empty" : " ");
    this.input.setAttribute("aria-label", `Translation of ${line.source}`);
    this.input.setAttribute("aria-invalid", line.state === "wrong");
    this.remarks.replaceChildren(...this.#remarks().filter(Boolean));
  }

  #remarks() {
    const { source, suggestion, is_repeated, state, previous, findings, seal, sealed, comments } = this.line;
    const action = (label, run) => button(label, () => (this.input.focus(), run()), { kind: "small" });
    const outdated = previous ? `It was written for “${previous}”.` : "It is marked as needing work.";
    // Where a button does what the mend describes, the mend is left out.
    const words = (one) => inWords(/comment|glossary's entry/.test(one.mend) ? { message: one.message } : one);
    return [
      suggestion && h("p.hint", h("span.badge.note", is_repeated ? "As you have it elsewhere" : "Model-translated suggestion"), " ", action("Take it", () => this.#take(suggestion))),
      state === "missing" && !suggestion && h("p.keep", action("Keep it as it is", () => this.#take(source))),
      state === "stale" && h("p.notice.warning", `${outdated} It does not print until you mend it. `, action("It is still right", () => this.#take(this.input.value))),
      ...findings.map((one) => h(`p.notice.${one.severity}`, words(one))),
      seal && h("p", action("False alarm: it is right", () => this.#vouch(seal))),
      sealed && h("p.hint", "You have said that it is right. ", action("Check it again", () => this.#vouch(""))),
      ...comments.map((comment) => h("p.hint", `Comment: ${comment}`)),
    ];
  }

  #typed() {
    this.#edited = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE);
  }

  // In a text of several lines Enter is for the next line, and Ctrl+Enter moves on.
  #key(event) {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
    if (this.line.source.includes("\n") && !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (this.line.suggestion && !this.input.value.trim()) this.#take(this.line.suggestion);
    else this.save();
    this.next(this.input);
  }

  #take(text) {
    this.input.value = text;
    this.#edited = true;
    return this.save();
  }

  async save() {
    clearTimeout(this.#timer);
    if (!this.#edited) return;
    this.#edited = false;
    this.#sending += 1;
    try {
      await this.#send("translate.save", { text: this.input.value });
    } catch (refusal) {
      // The words stay in their field, unless the user has chosen another tab's over them.
      this.#edited ||= !refusal.revision;
      throw refusal;
    } finally {
      this.#sending -= 1;
    }
    if (!this.#edited) this.input.dispatchEvent(new Event("saved"));
    await this.reload();
  }

  async #vouch(seal) {
    await this.#send("translate.vouch", { seal });
    await this.reload();
  }

  #send(name, given) {
    return change(name, { lang: this.lang, context: this.line.context, source: this.line.source, ...given });
  }
}
