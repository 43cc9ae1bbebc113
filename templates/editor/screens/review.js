// Reviewing a pack's doubts, one after another, beside the pages that it was read from.
// The next doubt is shown at once, while the last one is still being saved, so no key is ever waited for.

import { ask, change, saved, work } from "../api.js";
import { $, button, counted, h, put, toast, undoable } from "../kit.js";
import { tableEditor } from "../table/editor.js";
import { popupMenu } from "../table/menu.js";
import { doubtCard } from "./review/card.js";
import { chooseJunk } from "./review/junk.js";
import { pageView, shared } from "./review/page.js";
import { wordsView } from "./review/words.js";
import { JUST_READ, chooseFiles, readFiles, takeFiles } from "./start/reading.js";

const MASTHEAD = "(pack)";
const MANY_BLOCKS = 8; // so many from one reading are likely to have junk among them
const MOSTLY = 0.7; // of a table that is a piece of the one in a box

const same = (one, other) => String(one) === String(other);
const stopName = ({ key, about, at, quote }) => (about === "text" ? `${key} ${at} ${quote}` : key);

export async function show(root, { pack, at, go, pages }) {
  pages.show(false);
  let game = await ask("review.view");
  let here = {}; // a block's id, and in it a cell's `position`, a doubt's `stop`, or neither
  let looking = null; // the place of the words that are being typed under the table
  let table = { block: null, editor: Promise.resolve(null) };
  let found = [];
  let isInTable = false; // whether the table's own choice of a cell is the user's last
  const passed = new Set(); // the stops that are settled, whether or not that is saved yet
  const visited = new Set();

  const blockOf = (id = here.block) => game.blocks.find((block) => block.id === id);
  const doubtsOf = (block) => block.doubts.filter((doubt) => !passed.has(stopName(doubt)));
  const cellAt = (position) => position && blockOf().cells.find(({ row, column }) => same([row, column], position));
  const textOf = (doubt) => doubt?.about === "text" && blockOf().texts.find(({ at }) => same(at, doubt.at));
  const placeOf = (block, doubt) => ({ block: block.id, ...(doubt.position ? { position: doubt.position } : { stop: stopName(doubt) }) });
  const doubtsHere = () => doubtsOf(blockOf()).filter((doubt) => (here.position ? same(doubt.position, here.position) : stopName(doubt) === here.stop));

  // Moving

  // In the order of the blocks; in each, the table as a whole, then its cells, then its words.
  function rank({ block, position, stop }) {
    const { doubts } = blockOf(block);
    const index = doubts.findIndex((doubt) => stopName(doubt) === stop);
    const within = position ? [1, ...position] : [index < 0 || doubts[index].about === "table" ? 0 : 2, index, 0];
    return [game.blocks.indexOf(blockOf(block)), ...within];
  }

  function nextPlace(way = 1) {
    const from = rank(here);
    const isBeyond = (place) => way * (rank(place).map((n, index) => n - from[index]).find(Boolean) ?? 0) > 0;
    const places = game.blocks.flatMap((block) => doubtsOf(block).map((doubt) => placeOf(block, doubt)));
    if (way < 0) places.reverse();
    return places.find(isBeyond) ?? places[0] ?? { block: here.block };
  }

  function firstPlace(block) {
    const [doubt] = doubtsOf(block);
    return doubt ? placeOf(block, doubt) : { block: block.id };
  }

  const turn = (way) => goTo(firstPlace(game.blocks.at((game.blocks.indexOf(blockOf()) + way) % game.blocks.length)));

  function goTo(place, { focus = true, byTable = false } = {}) {
    card.finish();
    [here, isInTable, looking] = [place, byTable, null];
    visited.add(here.block);
    history.replaceState(null, "", `#/${[pack, "review", here.block].map(encodeURIComponent).join("/")}`);
    draw();
    if (focus) card.focus();
    const chosen = !byTable && here.position;
    if (chosen) table.editor.then((editor) => editor && here.position === chosen && editor.select(...chosen, { focus: false }));
  }

  // Drawing

  function draw() {
    const [block, doubts] = [blockOf(), doubtsHere()];
    const cell = cellAt(here.position);
    const left = game.blocks.flatMap(doubtsOf);
    const spot = looking ?? (cell ? cell.spot : (doubts[0]?.spot ?? block.whole[0]));
    const unseen = game.blocks.filter(({ id }) => !visited.has(id));
    const faults = found.filter(({ severity }) => severity !== "note").length;
    card.draw({ block, cell, text: textOf(doubts[0]), doubts, left, faults, unseen: game.pages.length ? unseen : [], hasPage: Boolean(spot && game.pages.length) });
    page.draw({ pages: game.pages, blocks: game.blocks, block, spot, isGuess: cell && !cell.was_read, doubted: doubtsOf(block) });
    root.classList.toggle("unscanned", !game.pages.length);
    drawChooser();
    drawBlock(block);
  }

  function drawChooser() {
    const options = game.blocks.map((block, n) => {
      const count = new Set(doubtsOf(block).map(({ key }) => key)).size;
      const title = block.id === MASTHEAD ? "The whole game" : block.title;
      return new Option(`${n + 1} of ${game.blocks.length}: ${title}${count ? ` (${counted(count, "doubt")})` : ""}`, block.id);
    });
    put(chooser, options);
    chooser.value = here.block;
  }

  function drawBlock(block) {
    const wanted = block.cells.length ? block.id : null;
    if (table.block !== wanted) mount(wanted);
    const marks = doubtsOf(block).filter(({ position }) => position);
    const now = table;
    now.editor.then((editor) => {
      const list = marks.map(({ position: [row, column], words }) => ({ row, column, kind: "doubt", words }));
      if (editor && now.marks !== (now.marks = JSON.stringify(list))) editor.mark(list);
    });
    acceptAll.hidden = doubtsOf(block).length < 2;
    remove.hidden = block.id === MASTHEAD;
    join.hidden = !block.is_prose || !blockBefore();
    join.title = `Make this part of “${blockBefore()?.title}”`;
    words.draw(block);
  }

  function mount(block) {
    const old = table.editor;
    const onSelect = ({ row, column }) => {
      const isNew = isInTable && table.block === block && !same(here.position, [row, column]);
      if (isNew) goTo({ block, position: [row, column] }, { focus: false, byTable: true });
    };
    const onChange = () => reload(block);
    const editor = old.then(async (last) => {
      await last?.leave();
      if (table.editor !== editor) return null;
      grid.replaceChildren();
      const made = block && (await tableEditor(grid, { block, reviewing: true, onSelect, onChange }));
      made?.findings(found);
      return made;
    });
    table = { block, editor };
  }

  // Keeping up with the files

  const stale = new Set();
  let reloading = Promise.resolve();

  // Once the changes that are on their way are saved. `withTable` if it did not make them itself.
  function reload(id, withTable = false) {
    stale.add(id);
    table.isStale ||= withTable && table.block === id;
    return (reloading = reloading.then(async () => {
      await saved();
      if (!stale.delete(id)) return;
      const shown = table;
      const isStale = shown.isStale;
      shown.isStale = false;
      const [{ blocks }] = await Promise.all([ask("review.view", { block: id }), isStale && shown.editor.then((editor) => editor?.refresh())]);
      if (stale.has(id) || !root.isConnected) return;
      game.blocks = game.blocks.map((block) => (block.id === id && blocks[0]) || block);
      draw();
    }));
  }

  // After undo, or any change to the list of blocks. A doubt that has come back is gone to.
  async function reloadAll(wanted) {
    await reloading;
    const before = new Set(game.blocks.flatMap(doubtsOf).map(stopName));
    const index = game.blocks.indexOf(blockOf());
    const hadFocus = card.element.contains(document.activeElement) || !root.contains(document.activeElement);
    game = await ask("review.view");
    passed.clear();
    const [back] = game.blocks.flatMap((block) => block.doubts.filter((doubt) => !before.has(stopName(doubt))).map((doubt) => placeOf(block, doubt)));
    const stays = blockOf() && (here.position ? cellAt(here.position) : doubtsHere().length) && here;
    const near = firstPlace(blockOf(wanted) ?? game.blocks[Math.min(index, game.blocks.length - 1)]);
    const place = wanted ? near : (back ?? (stays || near));
    if (table.block === place.block && blockOf(place.block).cells.length) await (await table.editor)?.refresh();
    goTo(place, { focus: hadFocus || Boolean(wanted) });
  }

  // Settling

  // `save` is given the keys of the questions that have no stop left.
  async function settle(doubts, save, { advance = true } = {}) {
    const [from, block] = [here, blockOf()];
    for (const doubt of doubts) passed.add(stopName(doubt));
    const keys = [...new Set(doubts.map(({ key }) => key))].filter((key) => !doubtsOf(block).some((doubt) => doubt.key === key));
    const saving = save(keys);
    if (advance) goTo(nextPlace());
    else draw();
    try {
      await saving;
    } catch (refusal) {
      for (const doubt of doubts) passed.delete(stopName(doubt));
      await reload(block.id, true);
      goTo(from);
      throw refusal;
    }
  }

  const accepting = (block) => (keys) => keys.length && change("review.accept", { block, keys });

  function mendText(subject, text, keys = []) {
    const { at, text: was } = subject;
    subject.text = text;
    return change("review.mend_text", { at, was, text, keys }).finally(() => reload(at[0], true));
  }

  // The doubted thing reads `text`, or is right as it is.
  function answer(text, how) {
    const [{ block }, doubts, cell] = [here, doubtsHere(), cellAt(here.position)];
    if (text === undefined) return settle(doubts, accepting(block), how);
    if (!cell) return settle(doubts, (keys) => mendText(textOf(doubts[0]), text, keys), how);
    const { row, column } = Object.assign(cell, { text });
    return settle(doubts, () => change("review.mend_cell", { block, row, column, text }).then(() => reload(block, true)), how);
  }

  async function removeBlocks(blocks) {
    if (!blocks.length) return;
    await change("review.remove", { blocks: blocks.map(({ id }) => id) });
    const words = blocks[1] ? `${blocks.length} blocks are deleted.` : `“${blocks[0].title}” is deleted.`;
    undoable(words);
    await reloadAll();
  }

  const blockBefore = () => game.blocks[game.blocks.indexOf(blockOf()) - 1];

  async function joinBlock() {
    const [block, into] = [blockOf(), blockBefore()];
    await change("review.join", { block: block.id, into: into.id });
    undoable(`“${block.title}” is now part of “${into.title}”.`);
    await reloadAll(into.id);
  }

  const removeBlock = () => removeBlocks([blockOf()]);
  const weed = async () => removeBlocks(await chooseJunk(game.blocks.filter(({ id }) => id !== MASTHEAD)));

  // The page

  async function setPicture(spot) {
    const [{ block }, [row, column]] = [here, here.position];
    await change(spot ? "review.crop" : "review.uncrop", { block, row, column, ...(spot && { spot }) });
    await reload(block, true);
    card.focus();
  }

  async function removePictures() {
    const { block } = here;
    await change("review.uncrop_all", { block });
    await reload(block, true);
    card.focus();
  }

  async function readBox(spot, blocks) {
    const given = { draft: await work("review.read_box", { spot }, "Reading the table"), picture: spot.picture };
    if (!blocks) return reloadAll((await change("review.add", given))[0]);
    const reading = () => JSON.stringify(blockOf(blocks[0]).cells.map(({ row, text }) => [row, text]));
    const before = reading();
    const kept = await change("review.replace", { ...given, blocks });
    await reloadAll(blocks[0]);
    const again = kept ? `The table is read again, and keeps your work on ${counted(kept, "cell")}.` : "The table is read again.";
    toast(reading() === before ? "It reads as it did. Type over its cells, or split and join with Rows and Columns." : again);
  }

  // What can be done with a box, the likeliest first.
  function usesOf(spot) {
    const covered = game.blocks
      .filter(({ cells }) => cells.length)
      .map((block) => ({ block, ...shared(spot, block.whole) }))
      .sort((a, b) => b.ofBox - a.ofBox);
    const isSmall = covered[0]?.ofBox > 0.5 ? covered[0].ofOther < 0.2 : shared(spot, [{ ...spot, box: [0, 0, 100, 100] }]).ofOther < 0.01;
    const tables = covered.filter(({ ofBox, ofOther }, n) => ofOther > MOSTLY || (!n && ofBox > 0.5)).map(({ block }) => block);
    tables.sort((a, b) => (b.id === here.block) - (a.id === here.block));
    const cell = cellAt(here.position);
    const crop = cell && { label: "Put in the cell", run: () => setPicture(spot) };
    const label = tables[1] ? `Read ${tables.length} tables as one` : "Read the table again";
    const again = tables.length > 0 && { label, run: () => readBox(spot, tables.map(({ id }) => id)) };
    const add = { label: "Read as a new table", run: () => readBox(spot) };
    return (isSmall ? [crop, again, add] : [again, add, crop]).filter(Boolean);
  }

  async function addPages(files) {
    const draft = await readFiles(files, { language: game.language });
    if (!draft) return;
    const added = await change("review.add", { draft });
    toast(`${counted(added.length, "block")} added.`);
    await reloadAll(added[0]);
  }

  // The parts

  const card = doubtCard({
    answer,
    step: (way) => goTo(nextPlace(way)),
    open: (block) => goTo(firstPlace(block)),
    toTable: async () => (await table.editor)?.focus(),
    adjust: () => page.adjust(),
    uncrop: () => setPicture(null),
    go,
  });
  const page = pageView({ usesOf, choose: (block, cell) => goTo(cell ? { block: block.id, position: [cell.row, cell.column] } : firstPlace(block)), done: () => card.focus() });
  const words = wordsView({
    language: game.language,
    mend: mendText,
    look: (spot) => looking !== (looking = spot) && draw(),
  });
  const grid = h(".review-grid");
  const chooser = h("select", { "aria-label": "Block", onchange: () => goTo(firstPlace(blockOf(chooser.value)), { focus: false }) });
  const turner = (sign, name, way, key) => button(sign, () => turn(way), { kind: "small", "aria-label": name, title: `${name} (${key})` });
  const acceptAll = button("Accept all its doubts", () => settle(doubtsOf(blockOf()), accepting(here.block)), { kind: "small" });
  const remove = button("Delete", removeBlock, { kind: "small.danger", "aria-label": "Delete this block", title: "Delete this block (Alt+Del)" });
  const join = button("Join to the block before", joinBlock, { kind: "small" });
  const menu = popupMenu(() => card.focus());
  const more = menu.opener("More", () => [
    menu.item("Open this block in Edit", () => go("edit", here.block), { can: here.block !== MASTHEAD }),
    menu.item("Remove the pictures that were read with it", removePictures, { can: blockOf().cells.some((cell) => cell.has_picture && cell.was_read) }),
    h("hr"),
    menu.item("Choose the blocks to keep…", weed, { can: game.blocks.length > 1 }),
    menu.item("Add pages…", async () => addPages(await chooseFiles())),
  ]);
  const turners = [turner("‹", "Previous block", -1, "Alt+Page Up"), turner("›", "Next block", 1, "Alt+Page Down")];
  const bar = h(".toolbar.review-bar", turners, chooser, h(".grow"), acceptAll, join, remove, more, menu.element);
  root.append(page.element, h(".review-work", card.element, bar, grid, words.element));

  async function onKey(event) {
    const inTable = grid.contains(event.target) && event.target.matches(".table-entry:not([data-editing])");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    let act = null;
    if (event.key === "F8") act = () => goTo(nextPlace(event.shiftKey ? -1 : 1));
    else if (event.altKey && /^Page(Up|Down)$/.test(event.key)) act = () => turn(event.key === "PageUp" ? -1 : 1);
    else if (event.key === "Delete" && event.altKey && !remove.hidden) act = removeBlock;
    else if (inTable && event.key === "Enter" && isPlain && doubtsHere().length) act = () => answer();
    else if (event.altKey && !event.ctrlKey && (inTable || card.element.contains(event.target))) act = card.choiceFor(event.code);
    if (!act || $("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || event.key === "F8") await act();
  }

  for (const name of ["pointerdown", "keydown"]) grid.addEventListener(name, () => (isInTable = true), true);
  addEventListener("keydown", onKey, true);
  const stopTaking = takeFiles(root, addPages);
  goTo(firstPlace(blockOf(at[0]) ?? game.blocks.find(({ doubts }) => doubts.length) ?? game.blocks.find(({ cells }) => cells.length) ?? game.blocks[0]));
  if (at[0] === JUST_READ && game.blocks.length >= MANY_BLOCKS) weed();
  return {
    refresh: () => reloadAll(),
    findings(list) {
      found = list;
      table.editor.then((editor) => editor?.findings(list));
      draw();
    },
    async leave() {
      card.finish();
      document.activeElement.blur();
      removeEventListener("keydown", onKey, true);
      stopTaking();
      await (await table.editor)?.leave();
    },
  };
}
