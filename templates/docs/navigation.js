// The address says what is shown: `#Order` is a place, `#search=order id` a search, and `#check=Order` the checker with a
// type. So the browser's own history does Back and Forward, and restores how far each view was scrolled.
const [search, matches, overview, index, types] = ["search", "matches", "overview", "index", "types"].map((id) =>
  document.getElementById(id),
);
const textsIn = (section, selector) =>
  [...section.querySelectorAll(selector)].map(({ textContent }) => textContent.toLowerCase());
const entries = [...types.children].map((section, position) => ({
  section,
  link: index.children[position],
  name: section.id.toLowerCase(),
  labels: textsIn(section, "dt > code"),
  text: textsIn(section, "h2, dt, p, li, td, pre").join(" "),
}));

/** Lower is better, and -1 is no match. */
function rankOf({ name, labels, text }, words) {
  const whole = words.join("");
  return [
    () => name === whole,
    () => name.startsWith(whole),
    () => words.every((word) => name.includes(word)),
    () => words.every((word) => labels.includes(word)),
    () => words.every((word) => name.includes(word) || labels.some((label) => label.includes(word))),
    () => words.every((word) => text.includes(word)),
  ].findIndex((holds) => holds());
}

function find(words) {
  return entries
    .map((entry) => ({ ...entry, rank: rankOf(entry, words) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.name.length - b.name.length);
}

/** One letter matches most types, and laying out hundreds would hold up the next key. The list of names has them all. */
const MAX_RESULTS = 30;
let shownWords = "";

function show(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.join(" ") === shownWords) return;
  shownWords = words.join(" ");
  const found = words.length === 0 ? entries : find(words);
  const shown = words.length === 0 ? found : found.slice(0, MAX_RESULTS);
  types.replaceChildren(...shown.map(({ section }) => section));
  index.replaceChildren(...found.map(({ link }) => link));
  overview.hidden = words.length > 0;
  const cut =
    shown.length < found.length ? ` These are the best ${shown.length}, and the list of names has the rest.` : "";
  const count = `${found.length || "None"} of ${entries.length} types, for “${query}”.`;
  matches.textContent = words.length === 0 ? "" : count + cut;
}

function readAddress() {
  const [, place, value = ""] = /^#?([^=]*)(?:=(.*))?$/.exec(location.hash);
  try {
    return { place: decodeURIComponent(place), value: decodeURIComponent(value) };
  } catch {
    return { place, value };
  }
}

/** Shows what the address asks for, and gives the element that it names. */
function render() {
  const { place, value } = readAddress();
  const query = place === "search" ? value : "";
  if (search.value !== query) search.value = query;
  show(query);
  const target = place === "search" ? null : document.getElementById(place);
  for (const { section } of entries) section.classList.remove("current");
  for (const marked of document.querySelectorAll(".current")) marked.classList.remove("current");
  target?.classList.add("current");
  return target;
}

/** Goes to an address for the first time. The state tells a later visit from this one. */
function arrive({ keepFocus = false } = {}) {
  if (history.state === null) history.replaceState({}, "");
  const target = render();
  if (target === null) return scrollTo(0, 0);
  target.closest("details")?.setAttribute("open", "");
  target.dispatchEvent(new CustomEvent("arrive", { detail: readAddress().value }));
  target.scrollIntoView();
  if (!keepFocus) target.focus({ preventScroll: true });
}

const arriveOrReturn = () => (history.state === null ? arrive() : render());

// A search is one step of the history, however many keys it took. Emptied, it gives way to the place where it began.
search.addEventListener("input", () => {
  const address = `#search=${encodeURIComponent(search.value.toWellFormed())}`;
  const before = history.state?.before ?? (readAddress().place === "search" ? "" : location.hash);
  if (search.value === "") history.replaceState({ before }, "", before || "#");
  else if (readAddress().place === "search" || history.state?.before !== undefined)
    history.replaceState({ before }, "", address);
  else history.pushState({ before }, "", address);
  arrive({ keepFocus: true });
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
    search.select();
  } else if (event.key === "Enter" && event.target === search && shownWords !== "") {
    index.querySelector("a")?.click();
  }
});

// A link may lead to what the search hides, so the view has to change before the page scrolls.
document.addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!address || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (address === "#content" && event.target.matches(".skip")) return document.getElementById("content").focus();
  history[address === location.hash ? "replaceState" : "pushState"]({}, "", address);
  arrive();
});

addEventListener("popstate", arriveOrReturn);
// By then the checker listens too.
document.addEventListener("DOMContentLoaded", arriveOrReturn);
