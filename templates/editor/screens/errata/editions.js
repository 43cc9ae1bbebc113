// Two editions compared: this pack's original and corrected ones, or this pack and another.

import { Refusal, ask, download, saveAs, work } from "../../api.js";
import { $, button, counted, empty, field, h, inWords, select, sentence, usualPaper } from "../../kit.js";
import { added, changeLine, struck } from "./parts.js";

const chosenFor = new Map(); // by pack, while the tab is open

export async function showEditions(root, { pack, go }) {
  const choices = await ask("editions.choices");
  const editions = chosenFor.get(pack) ?? { other: "", other_is_older: false, edition: "corrected", since: "", house_rules: false, pairs: [] };
  if (!choices.others.some(([name]) => name === editions.other)) editions.other = "";
  chosenFor.set(pack, editions);
  const [controls, report] = [h(".choices"), h(".stack")];
  root.append(controls, report);
  let latest;
  let isPairing = false;

  function drawControls() {
    const set = (name, read = String) => (value) => {
      Object.assign(editions, { [name]: read(value) }, name.startsWith("other") && { pairs: [] });
      drawControls();
      $(`[name=${name}]`, controls).focus();
      refresh();
    };
    const chooser = (label, name, options, read) => field(label, select(options, String(editions[name]), set(name, read), { name }));
    const isTrue = (value) => value === "true";
    const others = choices.others.map(([name, title]) => [name, `${title} (${name})`]);
    const own = [
      choices.dates.length > 0 && chooser("Starting from", "since", [["", "The original"], ...choices.dates.map((date) => [date, `The errata up to ${date}`])]),
      choices.house_rules && chooser("House rules", "house_rules", [["false", "Left out"], ["true", "Included"]], isTrue),
    ];
    const between = [
      chooser("The newer edition is", "other_is_older", [["false", "The other game"], ["true", "This game"]], isTrue),
      chooser("Both", "edition", [["corrected", "With their errata"], ["original", "Without their errata"]]),
    ];
    const first = chooser("Compare this game with", "other", [["", "Itself, before its errata"], ...others]);
    controls.replaceChildren(first, ...(editions.other ? between : own).filter(Boolean));
  }

  async function refresh() {
    const mine = (latest = ask("editions.compare", { editions }));
    report.replaceChildren(h("p.quiet", "Comparing…"));
    const drawn = await mine.then(draw, (refusal) => {
      if (!(refusal instanceof Refusal)) throw refusal;
      return [h("p.notice.error", refusal.findings.slice(0, 3).map(inWords).join(" "))];
    });
    if (mine === latest) report.replaceChildren(...drawn.filter(Boolean));
  }

  function draw(found) {
    if (!found.sections.length && !editions.other) {
      const words = "The corrected card reads just like the original. To compare a second edition, bring it in as a game of its own, and choose it above.";
      return [empty("Nothing differs", words, button("Add a correction", () => go("errata", "entries")))];
    }
    // Two imports differ in every name that aidgen gave their parts, which no player cares about.
    const unprinted = found.sections.flatMap(({ title, changes }) => changes.filter((one) => !one.prints).map((one) => ({ ...one, where: `${title} › ${one.where}` })));
    const sections = found.sections.map((one) => ({ ...one, changes: one.changes.filter(({ prints }) => prints) }));
    const count = (name) => sections.flatMap((one) => one[name]).length;
    const doubts = count("unsure") ? `, ${counted(count("unsure"), "pairing")} to settle` : "";
    return [
      h(
        ".toolbar",
        h("h2.grow", { "aria-live": "polite" }, `${counted(count("changes"), "change")}${doubts}`),
        button("Errata slip (PDF)", slip),
        button("Text for a forum", () => download("editions.for_a_forum", { editions })),
      ),
      found.respelt > 0 && h("p.hint", `Not counted: ${counted(found.respelt, "cell")} with the same meaning in other characters.`),
      editions.other && pairings(found),
      ...sections.filter((one) => ["changes", "unsure", "remarks"].some((name) => one[name].length)).map((one) => section(one, found)),
      unprinted.length > 0 && h("details.card", h("summary", `Also ${counted(unprinted.length, "change")} to looks and settings`), h(".stack", unprinted.map(described))),
    ];
  }

  async function slip() {
    const { files } = await work("print.make", { kind: "slip", options: { paper: usualPaper() }, editions }, "Making the slip");
    saveAs(files[0].address, files[0].name);
  }

  // `now` is empty for a block that is gone.
  async function pair(old, now) {
    editions.pairs = [...editions.pairs.filter((one) => !one.startsWith(`${old}=`)), `${old}=${now}`];
    await refresh();
    $(".notice select, summary", report)?.focus();
  }

  function partner({ new: blocks }, old, now) {
    return select([...blocks, ["", "Nothing: it is gone"]], now ?? "", (chosen) => pair(old, chosen));
  }

  function pairings(found) {
    const rows = found.old.map(([id, title]) => field(title, partner(found, id, found.pairs.find(([old]) => old === id)?.[1])));
    const forget = () => ((editions.pairs = []), refresh());
    return h(
      "details.card",
      { open: isPairing, ontoggle: ({ target }) => (isPairing = target.open) },
      h("summary", "Which block has become which"),
      h(".choices", rows),
      editions.pairs.length > 0 && button("Forget my pairings", forget, { kind: "small" }),
    );
  }

  function section({ title, unsure, changes, chances, remarks }, found) {
    const doubt = ({ words, old, new: now }) =>
      h(".notice.warning", h("p", words), h(".choices", field("It has become", partner(found, old, now)), button("Yes, that is it", () => pair(old, now))));
    const header = ["Situation", "Result", "Before", "After"];
    return h(
      "section.card.stack.differences",
      h("h3", title),
      unsure.map(doubt),
      changes.map(described),
      remarks.map(([heading, words]) => h("p", h("b", `${heading}: `), words)),
      chances.length > 0 &&
        h(
          "details",
          { open: chances.length <= 6 },
          h("summary", "What it does to the chances"),
          h("table", h("tr", header.map((words) => h("th", words))), chances.map((row) => h("tr", row.map((words) => h("td", words))))),
        ),
    );
  }

  drawControls();
  await refresh();
  return { refresh };
}

function described(change) {
  const grounds = change.grounds.map((words) => h("p.hint", sentence(words)));
  return h("div", h("p.place", sentence(change.where)), difference(change), grounds);
}

function difference({ was, now, words }) {
  const stretch = ([kind, text]) => (kind === "same" ? text : [text.match(/^\s*/)[0], (kind === "added" ? added : struck)(text.trim())]);
  if (words.length) return h("p.changed", words.map(stretch));
  if (was != null && now != null) return changeLine({ was, now });
  return h("p.changed", was == null ? added(now) : struck(was));
}
