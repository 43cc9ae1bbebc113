// From files that are dropped, chosen or pasted to a draft: which pages, which language, which encoding.

import { Refusal, ask, upload, work } from "../../api.js";
import { $, button, counted, dialog, field, h, inWords, languageName, select } from "../../kit.js";

export const FORMATS = "Scans, photos, PDFs, Word and Excel files, saved web pages or plain text.";
export const JUST_READ = "(new)"; // in the review's address
const FEW_PAGES = 4; // a longer file is a rule book, of which only some pages have charts
const MOST_WARNINGS = 12;

export function chooseFiles() {
  return new Promise((resolve) => {
    const done = () => resolve([...input.files]);
    const input = h("input", { type: "file", multiple: true, onchange: done, oncancel: done });
    input.click();
  });
}

// Calls `take` with the files that are dropped on `root`, or pasted. A field keeps the words that are pasted into it.
// Gives what stops that.
export function takeFiles(root, take, { pasting = true } = {}) {
  const stop = new AbortController();
  const on = (target, name, handle) => target.addEventListener(name, handle, { signal: stop.signal });
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  on(root, "dragover", (event) => root.classList.toggle("dragging", hasFiles(event)));
  on(root, "dragleave", () => root.classList.remove("dragging"));
  on(root, "drop", (event) => {
    root.classList.remove("dragging");
    if (hasFiles(event)) take([...event.dataTransfer.files]);
  });
  on(document, "paste", ({ target, clipboardData }) => {
    const isForField = target.closest?.("input, textarea") && clipboardData.types.includes("text/plain");
    if (pasting && !$("dialog") && !isForField) take(pasted(clipboardData));
  });
  return () => stop.abort();
}

// A spreadsheet offers its cells as a web page, as text and as a picture. The first has the most in it.
function pasted(clipboard) {
  const [page, text] = [clipboard.getData("text/html"), clipboard.getData("text/plain")];
  const files = [...clipboard.files];
  const isSnapshot = files.length === 1 && /^image\.\w+$/.test(files[0].name);
  if (/<table/i.test(page)) return [textFile(page, "html")];
  if (text.trim() && !/^\w+:\/\/\S+$/.test(text.trim()) && (isSnapshot || !files.length)) return [textFile(text, "txt")];
  return isSnapshot ? [new File(files, files[0].name.replace("image", "Pasted picture"))] : files;
}

const textFile = (text, ending) => new File(["\ufeff", text], `Pasted table.${ending}`);

export async function pasteTable() {
  let files = [];
  const onpaste = ({ clipboardData }) => {
    const found = pasted(clipboardData);
    if (!found.length || found[0].name.endsWith(".txt")) return;
    files = found;
    area.closest("dialog").close();
  };
  const area = h("textarea.pasted", { required: true, wrap: "off", spellcheck: false, onpaste });
  const hint = "From a forum post, a PDF, a spreadsheet or a web page. A screenshot will do too.";
  const agreed = await dialog({
    title: "Paste a table or a picture",
    wide: true,
    body: field("Press Ctrl+V here (⌘V on a Mac)", area, hint),
    actions: [{ label: "Cancel" }, { label: "Go on", value: true, primary: true }],
  });
  return agreed ? [textFile(area.value, "txt")] : files;
}

// Gives the draft's key, or null. With a `language`, it is for a game that exists, and needs no name.
export async function readFiles(files, { language } = {}) {
  if (!files.length) return null;
  const sources = await opened(files);
  const title = h("input", { placeholder: "As on the card", autofocus: true });
  const names = (await ask("start.languages")).map((code) => [code, languageName(code)]);
  const lang = select([["", "Tell it from the card"], ...names.sort((a, b) => a[1].localeCompare(b[1]))], "");
  const about = !language && h(".about-card", field("Name of the game", title), field("Language of the card", lang));
  for (let faults = []; await confirmed(sources, about, faults); ) {
    const usable = sources.filter(isUsable);
    try {
      const given = { sources: usable.map(({ file, encoding }) => ({ file, encoding })), pages: pageNumbers(usable) };
      const { draft, warnings } = await work("start.read", { ...given, title: title.value, lang: language ?? lang.value }, "Reading");
      await tell(warnings);
      return draft;
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      faults = refusal.cancelled ? [] : await blame(usable, refusal.findings);
    }
  }
  return null;
}

async function opened(files) {
  const inOrder = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const sent = await Promise.all(inOrder.map(sending));
  const keys = sent.filter(({ file }) => file).map(({ file }) => file);
  const seen = await work("start.look", { files: keys }, "Opening");
  return sent.map((one) => {
    const source = { pages: [], ...one, ...seen[keys.indexOf(one.file)] };
    return { ...source, chosen: new Set(source.pages.length > FEW_PAGES ? [] : source.pages.keys()) };
  });
}

async function sending(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
    return { file: await upload(file) };
  } catch (fault) {
    const message = "this cannot be opened. If it is a folder, drop the files that are in it.";
    return { name: file.name, faults: fault.findings ?? [{ message }] };
  }
}

const isUsable = ({ faults, pages, chosen }) => !faults.length && (chosen.size > 0 || !pages.length);

// They count on through the files. Null if all are wanted.
function pageNumbers(sources) {
  const wanted = sources.flatMap(({ pages, chosen }) => pages.map((_, n) => chosen.has(n)));
  return wanted.includes(false) ? wanted.flatMap((is, n) => (is ? [n + 1] : [])) : null;
}

// Puts a refusal at its file, and gives what belongs to none.
async function blame(sources, findings) {
  const [first] = findings;
  const named = sources.filter(({ name, encoding }) => name === first.file && !(encoding && first.code === "encoding"));
  if (first.code === "encoding") {
    for (const source of named) {
      source.encodings = await ask("start.encodings", { file: source.file });
      source.encoding = source.encodings[0]?.name;
    }
    if (named.some(({ encoding }) => encoding)) return [];
  }
  // Other pages of it may be readable.
  if (named.length !== 1 || named[0].pages.length > 1) return findings;
  named[0].faults = findings;
  return [];
}

function confirmed(sources, about, faults) {
  const list = h(".sources");
  const tally = h("p.quiet.grow", { role: "status" });

  function count() {
    const usable = sources.filter(isUsable);
    const pages = usable.reduce((sum, { chosen }) => sum + chosen.size, 0);
    const others = usable.filter(({ pages }) => !pages.length).length;
    const parts = [pages && counted(pages, "page"), others && counted(others, "file")].filter(Boolean);
    const mayChoose = sources.some(({ faults }) => !faults.length);
    const next = mayChoose ? "Click the pages that have charts." : "Add another file, or cancel.";
    tally.textContent = parts.length ? `${parts.join(" and ")} will be read.` : next;
    $(".primary", list.closest("dialog")).disabled = !parts.length;
  }

  function draw() {
    const remove = (source) => (sources.splice(sources.indexOf(source), 1), draw());
    list.replaceChildren(...sources.map((source) => sourceView(source, count, remove)));
    count();
  }

  async function addMore(files) {
    if (files.length) sources.push(...(await opened(files)));
    draw();
  }

  const answer = dialog({
    title: "What shall be read?",
    wide: true,
    body: [
      faults.map((one) => h("p.notice.error", { role: "alert" }, one.file && h("b", `${one.file}: `), inWords(one))),
      list,
      h(".toolbar", tally, button("Add more files…", async () => addMore(await chooseFiles()), { kind: "small" })),
      about,
    ],
    actions: [{ label: "Cancel" }, { label: "Read", value: true, primary: true }],
  });
  const box = list.closest("dialog");
  box.classList.toggle("for-book", sources.some(({ pages }) => pages.length > FEW_PAGES));
  draw();
  ($(".range", box) ?? $("[type=radio]", box) ?? $("[autofocus]", box) ?? $(".primary", box)).focus();
  return answer.finally(takeFiles(box, addMore, { pasting: false }));
}

function sourceView(source, changed, remove) {
  const { name, pages, faults, encodings } = source;
  const out = button("✕", () => remove(source), { kind: "plain.small", "aria-label": `Leave out ${name}` });
  const head = h(".source-head", h("b.grow", { title: name }, name), out);
  if (faults.length) return h(".source", head, faults.map((one) => h("p.notice.error", { role: "alert" }, inWords(one))));
  if (encodings) return h(".source", head, encodingChoice(source));
  if (pages.length === 1) return h(".source.single", head, h("img", { src: pages[0], alt: "" }));
  return h(".source", head, pages.length > 0 && pagePicker(source, changed));
}

function encodingChoice(source) {
  const choice = ({ name, label, sample }) => {
    const onchange = () => (source.encoding = name);
    const radio = h("input", { type: "radio", name: source.file, checked: name === source.encoding, onchange });
    return h("label", radio, h("span.quiet", label), h("span.sample", sample));
  };
  const words = "This text was saved in an old encoding, and does not say which. Choose the line that reads right.";
  return h("fieldset.encodings", h("legend.notice.warning", words), source.encodings.map(choice));
}

function pagePicker({ name, pages, chosen }, changed) {
  let last = 0;
  const boxes = pages.map((_, n) => {
    function onclick({ shiftKey, target }) {
      const [from, to] = shiftKey ? [Math.min(last, n), Math.max(last, n)] : [n, n];
      for (let page = from; page <= to; page++) chosen[target.checked ? "add" : "delete"](page);
      last = n;
      draw();
    }
    return h("input", { type: "checkbox", onclick, "aria-label": `Page ${n + 1} of ${name}` });
  });

  function draw({ typed } = {}) {
    for (const [n, box] of boxes.entries()) box.checked = chosen.has(n);
    if (!typed) range.value = asRanges(chosen);
    range.setCustomValidity("");
    changed();
  }

  function oninput() {
    const numbers = fromRanges(range.value, pages.length);
    if (!numbers) return range.setCustomValidity(`Type pages from 1 to ${pages.length}, such as 2, 4-5.`);
    choose(numbers, { typed: true });
    boxes[numbers.at(-1)]?.parentElement.scrollIntoView({ block: "nearest" });
  }

  function choose(numbers, how) {
    chosen.clear();
    for (const n of numbers) chosen.add(n);
    draw(how);
  }

  const range = h("input.range", { oninput, placeholder: "2, 4-5", value: asRanges(chosen) });
  const sheets = h(".thumbnails", pages.map((src, n) => h("label", h("img", { src, alt: "", loading: "lazy" }), h("span", boxes[n], ` ${n + 1}`))));
  const resize = ({ target }) => sheets.style.setProperty("--side", `${target.value}px`);
  for (const [n, box] of boxes.entries()) box.checked = chosen.has(n);
  return [
    h(
      ".toolbar",
      field(`Pages, of ${pages.length}`, range),
      button("All", () => choose(pages.keys()), { kind: "small" }),
      button("None", () => choose([]), { kind: "small" }),
      h(".grow"),
      field("Size", h("input", { type: "range", min: 100, max: 400, value: 140, oninput: resize })),
    ),
    sheets,
  ];
}

function asRanges(chosen) {
  const sorted = [...chosen].sort((a, b) => a - b);
  const [firsts, lasts] = [-1, 1].map((step) => sorted.filter((n) => !chosen.has(n + step)));
  return firsts.map((first, n) => (first === lasts[n] ? first + 1 : `${first + 1}-${lasts[n] + 1}`)).join(", ");
}

function fromRanges(text, count) {
  const numbers = [];
  for (const part of text.replace(/\s*[-–]\s*/g, "-").split(/[,;\s]+/).filter(Boolean)) {
    const [, first, dash, end] = part.match(/^(\d+)(-)?(\d*)$/) ?? [];
    const last = dash ? Number(end || count) : Number(first);
    if (!(1 <= Number(first) && Number(first) <= last && last <= count)) return null;
    for (let page = Number(first); page <= last; page++) numbers.push(page - 1);
  }
  return numbers;
}

// What was left out is no question of the review, so this is the one time to say it.
async function tell(warnings) {
  if (!warnings.length) return;
  const more = warnings.length - MOST_WARNINGS;
  await dialog({
    title: "It is read, but note this",
    body: h("ul.warnings", warnings.slice(0, MOST_WARNINGS).map((one) => h("li", inWords(one))), more > 0 && h("li", `And ${more} more.`)),
    actions: [{ label: "Go on", primary: true }],
  });
}
