// Asks the server for the view that the switches name. It answers when that view has changed.
// A pack's words are only ever set as text, never as markup.

const $ = (selector, within = document) => within.querySelector(selector);
const settings = new URLSearchParams(location.search);
let asking = new AbortController();

async function follow(signal) {
  let known = "";
  while (!signal.aborted) {
    try {
      const reply = await fetch(`state?${settings}&known=${known}`, { signal });
      const state = await reply.json();
      if (state.version !== known) await show(state, signal);
      known = state.version;
    } catch {
      if (signal.aborted) return;
      setStatus("lost", "The preview has stopped. Run aidgen preview again, and open its new address.");
      known = "";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

async function show(state, signal) {
  // New pages take the old ones' place only when they are ready, so nothing flickers or scrolls.
  const documents = await Promise.all(state.documents.map(documentElement));
  if (signal.aborted) return;
  const broken = state.broken.length > 0;
  document.title = `${broken ? "✗ " : ""}${state.title} – aidgen preview`;
  $("#title").textContent = state.title;
  for (const [name, setting] of Object.entries(state.switches)) setSwitch(name, setting);

  replace($("#documents"), documents);
  $("#documents").classList.toggle("stale", broken);
  $("#broken").hidden = !broken;
  replace($("#broken ul"), state.broken.map(findingElement));
  $("#broken > p").textContent = documents.length
    ? "The pages behind are the last good ones."
    : "The pages will appear when this is mended.";

  replace($("#findings"), state.findings.map(findingElement));
  $("#counts").textContent = Object.entries(state.counts)
    .filter(([, count]) => count)
    .map(([severity, count]) => `${count} ${severity}${count === 1 ? "" : "s"}`)
    .join(", ");
  $("#clean").hidden = state.findings.length > 0 || (state.busy && !documents.length);
  $("#bundled").hidden = !state.bundled;

  if (state.busy) setStatus("busy", "Drawing…");
  else if (broken) setStatus("broken", "Waiting for the next save");
  else setStatus("ready", "Up to date");
}

function setStatus(kind, words) {
  $("#status").dataset.kind = kind;
  $("#status").textContent = words;
}

// Leaving equal content alone keeps a selection, an open menu and a screen reader's place.
function replace(parent, children) {
  const old = parent.children;
  if (old.length !== children.length || children.some((child, n) => !child.isEqualNode(old[n]))) {
    parent.replaceChildren(...children);
  }
}

function setSwitch(name, { value, choices }) {
  const select = $(`#${name}`);
  replace(select, choices.map((choice) => new Option(choiceName(name, choice), choice)));
  select.value = value;
}

function choiceName(name, choice) {
  if (choice === "pseudo") return "Fit test";
  if (name !== "lang") return choice[0].toUpperCase() + choice.slice(1);
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(choice.replaceAll("_", "-"));
  } catch {
    return choice;
  }
}

function fromTemplate(id, texts) {
  const element = $(`#${id}`).content.firstElementChild.cloneNode(true);
  for (const [name, text] of Object.entries(texts)) $(`.${name}`, element).textContent = text;
  return element;
}

function findingElement({ severity, code, place, message, excerpt, mend }) {
  const element = fromTemplate("finding", { severity, code, place, message, excerpt, mend });
  element.className = severity;
  return element;
}

async function documentElement({ name, remark, address, pages }) {
  const element = fromTemplate("document", { file: name, remark });
  Object.assign($(".file", element), { href: address, download: name });
  const pictures = await Promise.all(pages.map(pageElement));
  // A picture that moves between documents is loaded again, so the section moves first.
  $(".pages", document.adoptNode(element)).append(...pictures);
  return element;
}

async function pageElement({ address, size: [width, height], text }) {
  const picture = Object.assign(new Image(width, height), { alt: text, src: address });
  picture.style.setProperty("--shape", width / height);
  await new Promise((done) => (picture.onload = picture.onerror = done));
  return picture;
}

function zoom(picture, y) {
  const pane = $("#documents");
  const before = picture?.getBoundingClientRect();
  $("#zoom").setAttribute("aria-pressed", pane.classList.toggle("wide"));
  if (!picture) return;
  // What was under the pointer stays under it.
  const after = picture.getBoundingClientRect();
  pane.scrollTop += after.top + ((y - before.top) / before.height) * after.height - y;
}

$("#zoom").addEventListener("click", () => zoom());
$("#documents").addEventListener("click", ({ target, clientY }) => {
  if (target.matches("img")) zoom(target, clientY);
});
$("#switches").addEventListener("change", ({ target }) => {
  settings.set(target.name, target.value);
  history.replaceState(null, "", `?${settings}`);
  setStatus("busy", "Drawing…");
  asking.abort();
  asking = new AbortController();
  follow(asking.signal);
});
follow(asking.signal);
