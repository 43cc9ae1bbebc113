// The editor's frame. The address #/PACK/SCREEN/… names a module of screens/, whose
// `show(root, { pack, at, go, pages })` draws it and may give `{ refresh, leave, findings }`.

import { Refusal, ask, inTurn, isSaving, open, saved, showRefusal } from "./api.js";
import { $, button, empty, h, inWords, put, setStatus, titled, toast, usualPaper } from "./kit.js";
import { Pages } from "./pages.js";
import { mending } from "./mending.js";

const SCREENS = {
  review: "Review",
  edit: "Edit",
  layout: "Layout",
  errata: "Errata",
  translate: "Translate",
  try: "Try a table",
  print: "Print",
  yaml: "YAML",
};

let screen = {}; // what the present screen's `show` gave
let outline = null;
let findings = [];
let view = {};
let typing = null; // a field with words in it that are not saved yet
let drawing = Promise.resolve();

const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
const whereabouts = () => location.hash.slice(2).split("/").filter(Boolean).map(decodeURIComponent);

const forReading = (finding, blocks) => ({ ...titled(finding, (id) => (id === finding.at[0] ? blocks[id] : null)), said: finding.message });

const pages = new Pages({
  describe(finding, { blocks }) {
    const { severity, at } = finding;
    const known = Object.hasOwn(blocks, at[0]);
    const where = finding.is_of_translation
      ? h("a", { href: address(open.pack, "translate", view.lang ?? "") }, ["Translate", ...(known ? [blocks[at[0]]] : [])].join(" › "))
      : known && h("a", { href: address(open.pack, "edit", ...at) }, [blocks[at[0]], ...at.slice(1)].join(" › "));
    return h(`li.${severity}`, h("p.where", where), h("p", inWords(forReading(finding, blocks))), mending(finding, view.lang));
  },
  onBlock(id) {
    if (document.body.classList.contains("enlarged")) $("#zoom").click();
    location.hash = address(open.pack, "edit", id);
  },
  onState(state) {
    $("#drawing").textContent = state.busy ? "Drawing…" : "Click a block to edit it";
    if ($("#status").dataset.kind === "lost") setStatus("ready", "Saved");
    const found = state.findings.map((one) => forReading(one, state.blocks));
    if (!state.busy && JSON.stringify(found) !== JSON.stringify(findings)) {
      findings = found;
      screen.findings?.(findings);
    }
    if (state.revision !== open.seen) takeIn();
  },
  onLost: (why) => setStatus("lost", why ? inWords(why[0]) : "The editor has stopped. Start aidgen again."),
});

const pagesControl = {
  show: (shown) => ($("#beside").hidden = !shown),
  mark: (block) => pages.mark(block),
  set(settings) {
    const wanted = Object.fromEntries(Object.entries({ ...view, ...settings }).filter(([, value]) => (value ?? "") !== ""));
    if (JSON.stringify(wanted) === JSON.stringify(view)) return;
    view = wanted;
    pages.follow(new URLSearchParams(view));
  },
};

// One drawing at a time, each after the changes that were asked for before it.
function inOrder(task) {
  return (drawing = drawing.then(saved).then(task).catch(complain));
}

async function route() {
  await screen.leave?.();
  await saved();
  const [before, [pack = "", asked, ...at]] = [screen, whereabouts()];
  screen = {};
  const only = pack ? null : await ask("shell.only");
  if (only) return location.replace(address(only));
  if (pack !== open.pack) {
    Object.assign(open, { pack, seen: "" });
    [findings, view] = [[], {}];
    pages.clear();
  }
  const root = h("div");
  try {
    outline = pack ? await ask("shell.outline") : null;
    const name = screenFor(asked);
    if (pack && name !== asked) return location.replace(address(pack, name));
    drawFrame(name);
    const [module] = await Promise.all([import(`./screens/${name}.js`), styled(name)]);
    $("#beside").hidden = !pack;
    pages.mark(null);
    if (pack && (name !== before.name || !view.pack)) {
      const { paper = usualPaper() } = view;
      view = {};
      pagesControl.set({ pack, paper });
    }
    $("#screen").replaceChildren(Object.assign(root, { className: `screen ${name}` }));
    const go = (...parts) => (location.hash = address(...(open.pack ? [open.pack] : []), ...parts));
    open.seen = outline?.history.revision ?? "";
    screen = { name, ...(await module.show(root, { pack, at, go, pages: pagesControl, broken: outline?.broken })) };
    screen.findings?.(findings);
  } catch (fault) {
    $("#beside").hidden = true;
    $("#screen").replaceChildren(empty("This cannot be opened", fault.message, button("See all games", () => (location.hash = ""))));
    if (!(fault instanceof Refusal)) throw fault;
  }
}

function screenFor(asked) {
  if (!outline) return "start";
  if (outline.broken.length) return "yaml";
  if (Object.hasOwn(SCREENS, asked)) return asked;
  return outline.scanned && outline.questions ? "review" : "edit";
}

function styled(name) {
  const href = `screens/${name}.css`;
  if ($(`link[href="${href}"]`)) return;
  return new Promise((done) => document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })));
}

function drawFrame(current = screen.name) {
  const { title = "aidgen", questions, broken, history } = outline ?? {};
  document.title = outline ? `${title} – aidgen` : title;
  $("#title").textContent = title;
  $("#tools").hidden = !outline;
  const names = Object.keys(outline ? SCREENS : {}).filter((name) => name === "yaml" || !broken.length);
  const link = (name) =>
    h(
      "a",
      { href: address(open.pack, name), "aria-current": name === current ? "page" : null },
      SCREENS[name],
      name === "review" && questions > 0 && h("span.badge.warning", String(questions)),
    );
  put($("#screens"), names.map(link));
  if (history) drawHistory(history);
}

function drawHistory(history) {
  for (const name of ["undo", "redo"]) {
    Object.assign($(`#${name}`), { disabled: !history[name], title: history[name] });
  }
}

// The files were changed by undo or redo, or somewhere else.
async function redraw() {
  if (!open.pack) return;
  outline = await ask("shell.outline");
  const { revision } = outline.history;
  if (!screen.refresh || screenFor(screen.name) !== screen.name) return route();
  drawFrame();
  await screen.refresh({ broken: outline.broken });
  open.seen = revision;
}

// What is being typed is never drawn over. Its saving meets the other change as a conflict.
function takeIn() {
  inOrder(async () => {
    if (!open.pack || (await ask("shell.outline")).history.revision === open.seen) return;
    if (typing?.isConnected || $("dialog") || isSaving()) setTimeout(takeIn, 500);
    else await redraw();
  });
}

function retrace(back) {
  const step = $(back ? "#undo" : "#redo").title;
  inOrder(async () => {
    try {
      await inTurn(() => ask("shell.retrace", { seen: open.seen, back }));
      $(".toast.undoable")?.remove();
      if (step) toast(`${back ? "Undone" : "Redone"}: ${step}`);
      setStatus("ready", "Saved");
    } finally {
      await redraw();
    }
  });
}

function complain(fault) {
  if (!(fault instanceof Refusal)) {
    toast(`aidgen itself failed: ${fault?.message}. Load the page again.`, { kind: "error" });
    reportError(fault);
  } else if (!fault.shown) showRefusal(fault);
}

let outlining;
open.hooks = {
  redraw: () => inOrder(redraw),
  changed(history) {
    [open.seen, typing] = [history.revision, typing === document.activeElement ? typing : null];
    $(".toast.undoable")?.remove();
    drawHistory(history);
    setStatus("ready", "Saved");
    clearTimeout(outlining);
    outlining = setTimeout(() => inOrder(reframe), 150);
  },
};

async function reframe() {
  if (!open.pack) return;
  outline = await ask("shell.outline");
  drawFrame();
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
addEventListener("input", ({ target }) => (typing = target), true);
for (const name of ["change", "focusout", "saved"]) addEventListener(name, () => (typing = null), true);
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur();
  if (isSaving()) event.preventDefault();
});
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  const inField = event.target.isContentEditable || event.target === typing;
  if ((key !== "z" && key !== "y") || inField || !open.pack || $("dialog")) return;
  event.preventDefault();
  retrace(key === "z" && !event.shiftKey);
});
// A file that is dropped beside its place would be opened instead of the editor.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
$("#undo").addEventListener("click", () => retrace(true));
$("#redo").addEventListener("click", () => retrace(false));
addEventListener("hashchange", () => inOrder(route));
inOrder(route);
