// The parts that every screen is made of. A pack's words are only ever set as text, never as markup.

export const $ = (selector, within = document) => within.querySelector(selector);

// h("a.file", { href, onclick, "aria-label": … }, ...children). The properties may be left out.
export function h(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  for (const [key, value] of Object.entries(properties)) {
    if (value == null) continue;
    if (key in element && !["list", "form"].includes(key)) element[key] = value;
    else element.setAttribute(key, value);
  }
  element.classList.add(...classes);
  return element;
}

// Leaving equal content alone keeps a selection, an open menu and a screen reader's place.
export function put(parent, children) {
  const old = parent.children;
  if (old.length !== children.length || children.some((child, n) => !child.isEqualNode(old[n]))) {
    parent.replaceChildren(...children);
  }
}

// `kind` is "primary", "danger", "plain" or "small", or several joined by dots.
export function button(label, onclick, { kind, ...properties } = {}) {
  return h(kind ? `button.${kind}` : "button", { type: "button", onclick, ...properties }, label);
}

let ids = 0;

export function field(label, control, hint) {
  const input = control.matches("input, select, textarea") ? control : $("input, select, textarea", control);
  const id = input && (input.id ||= `field-${++ids}`);
  if (hint) input?.setAttribute("aria-describedby", `${id}-hint`);
  const words = h("label", { htmlFor: id }, label);
  const note = hint && h("p.hint", { id: `${id}-hint` }, hint);
  return control.type === "checkbox"
    ? h(".field.switch", control, words, note)
    : h(".field", words, control, note);
}

// Each choice is a value, or [value, words].
export function select(choices, value, onchange, properties = {}) {
  const options = choices.map((one) => (Array.isArray(one) ? new Option(one[1], one[0]) : new Option(one, one)));
  return h("select", { value, onchange: ({ target }) => onchange?.(target.value), ...properties }, options);
}

// Gives the `value` of the action that was chosen, or null for Escape. Enter takes the primary one.
// An action's `check` may keep the dialog open by giving false.
export function dialog({ title, body = [], actions = [{ label: "Close", primary: true }], wide }) {
  return new Promise((resolve) => {
    let chosen = null;
    const choose = async ({ value = null, check, primary }) => {
      if (primary && !form.reportValidity()) return;
      if ((await check?.()) === false) return;
      chosen = value;
      box.close();
    };
    const buttons = actions.map((action) =>
      action.primary
        ? h("button.primary", { type: "submit" }, action.label)
        : button(action.label, () => choose(action), { kind: action.danger && "danger" }),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      const primary = actions.find((action) => action.primary);
      if (primary) choose(primary);
    };
    const form = h("form", { onsubmit }, h("h2", title), h(".stack", body), h(".actions", buttons));
    const onclose = () => {
      box.remove();
      // Chromium gives a field its focus back without its caret, and it would then take no keys.
      const back = document.activeElement;
      if (back.selectionStart != null) back.setSelectionRange(back.selectionStart, back.selectionEnd);
      resolve(chosen);
    };
    const box = h(wide ? "dialog.wide" : "dialog", { onclose, "aria-label": title }, form);
    document.body.append(box);
    box.showModal();
    ($("[autofocus]", form) ?? $(".stack :is(input, select, textarea)", form) ?? $(".primary", form))?.focus();
  });
}

export function toast(words, { kind = "note", action } = {}) {
  const close = () => note.remove();
  const note = h(`.toast.${kind}`, h("span", words), action && button(action.label, () => (close(), action.run())));
  $("#toasts").append(note);
  setTimeout(close, action || kind === "error" ? 9000 : 3500);
}

// It goes with the next change, which its button would undo instead.
export const undoable = (words) => toast(words, { kind: "note.undoable", action: { label: "Undo", run: () => $("#undo").click() } });

export const showAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));

export const empty = (title, words, ...actions) =>
  h(".empty", h("h2", title), h("p", words), h(".toolbar", actions));

export function setStatus(kind, words) {
  $("#status").dataset.kind = kind;
  $("#status").textContent = words;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const usualPaper = () => (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");

export function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code.replaceAll("_", "-"));
  } catch {
    return code;
  }
}

// The format's words, and what the editor has in their place.
const PLAINER = [
  [/ \(line \d+\)/g, ""],
  [/already at line \d+/g, "there twice"],
  [/\b(t)he pack\b/gi, "$1he card"],
  [/under "legend"/g, "to the key"],
  [/\bthe legend\b/g, "the key"],
];

// A finding as a player reads it: without those sentences of its mend that are for a terminal.
export function inWords({ message, mend }) {
  const sentences = (mend ?? "").split(/(?<=[.?]"?) +(?=[A-Z])/);
  const useful = sentences.filter((one) => !/aidgen \w+|(^|\s)--?[a-z]|\.(ya?ml|py|po|md)\b|"\w+: |a comment/.test(one));
  return PLAINER.reduce((text, pair) => text.replace(...pair), [sentence(message), ...useful].join(" ").trim());
}

// A message begins with its block's id, which a player has never seen. `titleOf` takes an id.
export const titled = (finding, titleOf) => ({ ...finding, message: finding.message.replace(/^[^\s,:]+/, (id) => titleOf(id) ?? id) });
