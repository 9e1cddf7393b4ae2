const [search, matches, overview, type, input, verdict, issues, marked] = [
  "search",
  "matches",
  "overview",
  "type",
  "document",
  "verdict",
  "issues",
  "marked",
].map((id) => document.getElementById(id));
const links = [...document.querySelectorAll("nav li")];
const sections = [...document.querySelectorAll(".type")];

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  sections.forEach((section, index) => {
    const text = section.textContent.toLowerCase();
    section.hidden = links[index].hidden = !words.every((word) => text.includes(word));
  });
  overview.hidden = words.length > 0;
  matches.textContent =
    words.length === 0 ? "" : `${sections.filter(({ hidden }) => !hidden).length} of ${sections.length} types`;
}

function clearSearch() {
  search.value = "";
  filter();
}

/** Where each value of valid JSON starts, by its pointer: from its key, to the end of its first token. */
function spansOf(text) {
  const spans = new Map();
  const open = [];
  let key;
  for (const { 0: token, 1: name, index } of text.matchAll(
    /("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|[[\]{}]|[^\s,[\]{}]+/g,
  )) {
    if (name !== undefined) key = { step: JSON.parse(name).replaceAll("~", "~0").replaceAll("/", "~1"), index };
    else if (token === "]" || token === "}") open.pop();
    else {
      const parent = open.at(-1);
      const pointer = parent === undefined ? "" : `${parent.pointer}/${key?.step ?? parent.count++}`;
      spans.set(pointer, [key?.index ?? index, index + token.length]);
      if (token === "[" || token === "{") open.push({ pointer, count: 0 });
      key = undefined;
    }
  }
  return spans;
}

function element(tag, ...children) {
  const created = document.createElement(tag);
  created.append(...children);
  return created;
}

/** Marks each issue with its number. A missing key is marked at its object. */
function mark(text, found) {
  const spans = spansOf(text);
  const numbers = new Map();
  found.forEach(({ path }, index) => {
    while (!spans.has(path)) path = path.slice(0, path.lastIndexOf("/"));
    numbers.set(spans.get(path), [...(numbers.get(spans.get(path)) ?? []), index + 1]);
  });
  let done = 0;
  for (const [[start, end], own] of [...numbers].sort(([[a]], [[b]]) => a - b)) {
    const highlight = element("mark", text.slice(start, end));
    highlight.dataset.issues = own.join(",");
    marked.append(text.slice(done, start), highlight);
    done = end;
  }
  marked.append(text.slice(done));
  marked.hidden = false;
}

function check() {
  for (const part of [verdict, issues, marked]) part.replaceChildren();
  marked.hidden = true;
  if (input.value.trim() === "") return;
  const { ok, error } = globalThis.parseAs(type.value, input.value);
  verdict.className = ok ? "valid" : "invalid";
  verdict.textContent = ok ? `Valid ${type.value}.` : `Invalid: ${error.code}`;
  if (ok) return;
  issues.append(
    ...error.issues.map(({ path, keyword, message }) =>
      element("li", element("code", path || "The document"), ` ${message} (${keyword})`),
    ),
  );
  if (error.code !== "invalid_json" && error.code !== "limit_exceeded") mark(input.value, error.issues);
}

search.addEventListener("input", filter);
input.addEventListener("input", check);
type.addEventListener("change", check);

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
  } else if (event.key === "Enter" && event.target === search) {
    const shown = sections.filter(({ hidden }) => !hidden);
    const best = shown.find(({ id }) => id.toLowerCase() === search.value.trim().toLowerCase()) ?? shown[0];
    best?.querySelector("h2 a").click();
  }
});

document.addEventListener("click", ({ target }) => {
  // A link may lead to a type that the search hides.
  if (target.closest("a")) clearSearch();
  if (!target.matches(".example button")) return;
  clearSearch();
  type.value = target.closest("section").id;
  input.value = target.previousElementSibling.textContent;
  check();
  input.focus();
});
