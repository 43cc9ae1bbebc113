// The Print screen: how the card is to be printed, and each kind of file as a download.

import { Refusal, ask, saveAs, upload, work } from "../api.js";
import { $, button, field, h, inWords, languageName, select, sentence, usualPaper } from "../kit.js";

const PAPERS = { letter: "US Letter", legal: "US Legal", tabloid: "Tabloid", "half-letter": "Half Letter" };
const LOOKS = { classic: "Classic", period: "Period", modern: "Modern", ink: "Black, to save ink", large: "Large type" };
const OTHER = "other";
// What each is called, what it is for, and what is said while it is made.
const FILES = {
  png: ["Pictures", "Each page as a picture, for VASSAL, Tabletop Simulator or a forum.", "Drawing the pictures"],
  html: ["Web page", "One file, which reads well on a phone at the table.", "Making the web page"],
  slip: ["Errata slip", "All that has changed, and why, for those who have the old card.", "Making the slip"],
  xlsx: ["Spreadsheet", "Every table, with its cells as typed.", "Making the spreadsheet"],
  proof: ["Proof", "Every table, large and with its doubts marked, to read against the rules.", "Making the proof"],
};
// For a sheet that does not fit, the server names the options that would make it.
const HELPS = {
  pages: (value) => `Use ${value} pages`,
  "min-size": (value) => `Allow ${value} pt type`,
  paper: (value) => `Use ${paperName(value)} paper`,
};

const paperName = (name) => PAPERS[name] ?? name.toUpperCase();
const chosenFor = new Map(); // by pack, while the tab is open

export async function show(root, { pack, pages }) {
  const choices = await ask("print.choices");
  const usual = () => ({ ...choices.usual, paper: usualPaper() });
  const options = chosenFor.get(pack) ?? usual();
  chosenFor.set(pack, options);
  // The pack may have changed since they were chosen.
  if (!choices.languages.includes(options.lang)) options.lang = null;
  if (!choices.sides.includes(options.side)) options.side = null;
  if (!choices.dates.includes(options.until)) options.until = null;
  options.house_rules &&= choices.house_rules;

  const [main, more, outcome] = [h(".options"), h(".options"), h(".outcome.stack", { role: "status" })];
  const books = h("input", { type: "file", multiple: true });

  function set(changes) {
    Object.assign(options, changes);
    outcome.replaceChildren();
    const { landscape, dpi, ...view } = options;
    const asText = Object.entries(view).map(([name, value]) => [name, String(value ?? "")]);
    pages.set({ ...Object.fromEntries(asText), turn: landscape ? "landscape" : "portrait" });
  }

  function draw(changes) {
    set(changes);
    main.replaceChildren(...mainFields(choices, options, set).filter(Boolean));
    more.replaceChildren(...moreFields(choices, options, set).filter(Boolean));
  }

  async function make(kind, words) {
    outcome.replaceChildren();
    try {
      const against = kind === "proof" ? await Promise.all([...books.files].map(upload)) : [];
      const { files, remarks } = await work("print.make", { kind, options, against }, words);
      // The first holds all the pictures, and a proof's second is the same as a web page.
      for (const { address, name } of ["png", "proof"].includes(kind) ? files.slice(0, 1) : files) saveAs(address, name);
      outcome.append(made(files, remarks));
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const errors = refusal.findings.filter(({ severity }) => severity === "error");
      outcome.append(...errors.slice(0, 5).map((one) => refused(one, (changes) => (draw(changes), make(kind, words)))));
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  function file([kind, [label, purpose, words]]) {
    const lacking = (kind === "slip" && !choices.errata && "This game has no errata yet.") || (kind === "xlsx" && !choices.tables && "This game has no tables.");
    const book = kind === "proof" && field("Compare it with your rule book, if you have that as a file", books);
    return h("li", button(label, () => make(kind, words), { disabled: Boolean(lacking) }), h("div", h("p.quiet", lacking || purpose), book));
  }

  const reset = button("Back to the usual", () => (draw(usual()), $("summary", root).focus()), { kind: "small" });
  root.append(
    h(
      ".stack.padded",
      h(
        "section.card.stack",
        h("h2", "Print the card"),
        main,
        h("details", h("summary", "More"), h(".stack", more, h("p", reset))),
        h(
          ".toolbar",
          button("Download the PDF", () => make("pdf", "Making the PDF"), { kind: "primary" }),
          h("span.hint", "Print it at actual size (100%), not fitted to the page."),
        ),
      ),
      outcome,
      h("section.card.stack", h("h2", "Other files"), h("ul.files", Object.entries(FILES).map(file))),
    ),
  );
  draw();
}

// A list for one option. `choices` are [value, words], where a value need not be a text.
function chooser(label, choices, value, use, hint) {
  const chosen = Math.max(0, choices.findIndex(([own]) => JSON.stringify(own) === JSON.stringify(value)));
  return field(label, select(choices.map(([, words], n) => [n, words]), chosen, (n) => use(choices[n][0])), hint);
}

function mainFields(choices, options, set) {
  const one = (label, name, list) => chooser(label, list, options[name], (value) => set({ [name]: value }));
  const isListed = Object.hasOwn(choices.papers, options.paper);
  const size = h("input", { value: isListed ? "" : options.paper, placeholder: "120x180mm", onchange: () => size.value.trim() && set({ paper: size.value }) });
  const sized = Object.assign(field("Width and height", size), { hidden: isListed });
  const papers = Object.entries(choices.papers).map(([name, measures]) => [name, `${paperName(name)} (${measures.replace("x", " × ").replace(/mm|in/, " $&")})`]);
  const usePaper = (paper) => ((sized.hidden = paper !== OTHER) ? set({ paper }) : size.onchange());
  const edition = (name, house_rules = false, until = null) => ({ edition: name, house_rules, until });
  const editions = [
    [edition("corrected"), choices.errata ? "With its errata" : "As typed (it has no errata)"],
    choices.house_rules && [edition("corrected", true), "With errata and house rules"],
    ...choices.dates.toReversed().map((date) => [edition("corrected", false, date), `With the errata up to ${date}`]),
    choices.errata && [edition("original"), "The original, without errata"],
  ];
  return [
    chooser("Paper", [...papers, [OTHER, "Another size…"]], isListed ? options.paper : OTHER, usePaper),
    sized,
    one("Turned", "landscape", [[false, "Upright"], [true, "On its side"]]),
    one("Look", "theme", Object.entries(LOOKS).map(([name, words]) => (name === choices.theme ? [null, words] : [name, words])).sort(([a], [b]) => (b === null) - (a === null))),
    one("Language", "lang", choices.languages.map((code, n) => [n ? code : null, languageName(code)])),
    chooser("Edition", editions.filter(Boolean), edition(options.edition, options.house_rules, options.until), set),
    choices.sides.length > 0 && one("For", "side", [[null, "All players"], ...choices.sides.map((side) => [side, `${side} only`])]),
  ];
}

function moreFields(choices, options, set) {
  const one = (label, name, list, hint) => chooser(label, list, options[name], (value) => set({ [name]: value }), hint);
  const tick = (label, name) => field(label, h("input", { type: "checkbox", checked: options[name], onchange: ({ target }) => set({ [name]: target.checked }) }));
  function number(label, name, properties, read = (value) => value) {
    const onchange = ({ target }) => target.reportValidity() && set({ [name]: read(target.value ? Number(target.value) : null) });
    const value = options[name] == null ? "" : parseFloat(options[name]);
    return field(label, h("input", { type: "number", value, onchange, ...properties }));
  }
  const leaf = (copies, booklet = false) => ({ copies, booklet });
  const leaves = [[leaf(1), "One page"], [leaf(2), "Two copies, to cut apart"], [leaf(4), "Four copies, to cut apart"], [leaf(1, true), "A booklet, to fold"]];
  return [
    number("Number of pages", "pages", { min: 1, max: 500, placeholder: "The fewest" }),
    number("Smallest type, in points", "min_size", { min: 4, max: 72, step: 0.5, placeholder: "8, or 14 in large type" }),
    number("Margin, in millimetres", "margin", { min: 0, max: 100, step: 0.5 }, (value) => `${value ?? 10}mm`),
    chooser("On each side of the paper", leaves, leaf(options.copies, options.booklet), set),
    one("For a print shop", "bleed", [[null, "No crop marks"], ["3mm", "Crop marks, 3 mm bleed"], ["0.125in", "Crop marks, ⅛ in bleed"]]),
    one("Pictures", "dpi", [[100, "Small (100 dpi)"], [200, "Sharp (200 dpi)"], [300, "For print (300 dpi)"]]),
    choices.errata && one("Errata and questions", "notes", [["marks", "A short line at the foot"], ["full", "In full, under each block"], ["none", "Not mentioned"]]),
    h(
      ".ticks",
      choices.errata && tick("Mark what the errata changed", "marks"),
      choices.tables && tick("Print the chances under each roll table", "odds"),
      choices.decks && tick("Print each deck as cut-out cards too", "decks"),
    ),
  ];
}

function made(files, remarks) {
  const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
  const line = ({ name, address, size: bytes, summary }) =>
    h("p", h("a", { href: address, download: name }, name), " ", h("span.hint", [summary, size(bytes)].filter(Boolean).join(", ")));
  return h(".notice.good", h("p", h("b", "Ready. Look among your downloads, or click a name.")), files.map(line), remarks.map((words) => h("p.hint", sentence(words))));
}

function refused(finding, retry) {
  const helps = [...(finding.code === "does-not-fit" ? finding.mend.matchAll(/--(pages|min-size|paper) ([\w-]+(?:\.\d)?)/g) : [])];
  const help = ([, name, value]) =>
    button(HELPS[name](value), () => retry({ [name.replace("-", "_")]: name === "paper" ? value : Number(value) }), { kind: "small" });
  const isTranslation = finding.code.startsWith("translation-") || finding.code === "missing-glyph";
  const words = isTranslation ? `${sentence(finding.message)} It can be mended under Translate.` : inWords(finding);
  return h(".notice.error", h("p", words), helps.length > 0 && h(".toolbar", helps.map(help)));
}
