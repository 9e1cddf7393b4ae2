const [section, type, picker, source, box, place, verdict, issues, more] = [
  "check",
  "type",
  "file",
  "source",
  "document",
  "place",
  "verdict",
  "issues",
  "more",
].map((id) => document.getElementById(id));

/** A browser lays out all of a text box at every key, so a longer document stays out of it. */
const MAX_EDITABLE = 100_000;
const MAX_ISSUES = 100;
const EXCERPT = 40;
const VERDICTS = {
  invalid_json: "This is not valid JSON.",
  limit_exceeded: "This document is beyond the contract's limits.",
  incompatible_version: "The contract doesn't support this message's version.",
  unknown_message_type: "The contract has no message of this type.",
};

/** A file's bytes or a long text, which is judged in place of what is in the box. */
let held;
/** The job that the worker has, and the one whose result is wanted. */
let running;
let wanted;
let worker;

function element(tag, ...children) {
  const created = document.createElement(tag);
  created.append(...children);
  return created;
}

function check() {
  const input = held ?? box.value;
  const isEmpty = held === undefined && input.trim() === "";
  wanted = isEmpty || type.value === "" ? undefined : { type: type.value, input };
  if (wanted === undefined) return say(isEmpty ? "" : "Choose the type to check it as.");
  if (held !== undefined) say("Checking…");
  section.ariaBusy = "true";
  if (running === undefined) start();
}

function start() {
  running = wanted;
  if (worker === undefined) {
    const script = new Blob([document.getElementById("judge").textContent], { type: "text/javascript" });
    worker = new Worker(URL.createObjectURL(script));
    worker.onmessage = ({ data }) => finish(data);
    // A server's own security policy may forbid the worker.
    worker.onerror = () => {
      worker = { postMessage: (job) => setTimeout(() => finish(globalThis.judge(job))) };
      worker.postMessage(running);
    };
  }
  worker.postMessage(running);
}

function finish(result) {
  const job = running;
  running = undefined;
  if (job === wanted) report(job.type, result);
  else if (wanted !== undefined) start();
}

function say(sentence, className = "") {
  Object.assign(verdict, { textContent: sentence, className });
  for (const part of [issues, more]) part.replaceChildren();
  place.hidden = true;
  section.ariaBusy = "false";
}

function report(name, { code, issues: found }) {
  if (code === undefined) return say(`Valid ${name}.`, "valid");
  say(VERDICTS[code] ?? `Not a valid ${name}.`, "invalid");
  issues.append(...found.map(issueItem));
  more.append(
    found.length === MAX_ISSUES
      ? `The list stops at ${MAX_ISSUES} issues, and there may be more.`
      : `More may follow once ${found.length === 1 ? "this is" : "these are"} fixed.`,
    " A program gets the code ",
    element("code", code),
    ".",
  );
}

function issueItem({ sentence, path, keyword, message, place: found }) {
  const subject = path ? element("code", shorten(path, 200)) : "The document";
  const badge = Object.assign(element("span", keyword), { className: "badge" });
  const item = sentence ? element("li", sentence) : element("li", subject, ` ${message} `, badge);
  if (found === undefined) return item;
  const link = Object.assign(element("a", `Line ${found.line}, column ${found.column}`), { href: "#check" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (box.hidden) showPlace(found);
    else selectPlace(found);
  });
  const before = found.before
    .split(/[\r\n]/)
    .at(-1)
    .trimStart();
  const excerpt = element(
    "pre",
    before.length > EXCERPT ? `…${before.slice(-EXCERPT)}` : before,
    element("mark", shorten(found.marked, 2 * EXCERPT)),
    shorten(found.after.split(/[\r\n]/)[0], EXCERPT),
  );
  item.append(" ", link, excerpt);
  return item;
}

function shorten(text, length) {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function showPlace({ before, marked, after }) {
  const mark = element("mark", marked);
  place.replaceChildren(before, mark, after);
  place.hidden = false;
  place.scrollTop = mark.offsetTop - place.clientHeight / 2;
  place.focus();
  place.scrollIntoView({ block: "nearest" });
}

/** By line and column, since the box has a line feed wherever a file had any line end. */
function selectPlace({ line, column, marked }) {
  const start = box.value.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, column - 1);
  // A box scrolls to its caret when it gains the focus, but not to a selection.
  box.blur();
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, start + marked.replaceAll("\r\n", "\n").length);
  box.scrollIntoView({ block: "nearest" });
}

/** `text` is what the box shows. Without it, the box gives way to the caption. */
function load({ input, text, caption = "" }) {
  held = input;
  box.value = text ?? "";
  box.hidden = text === undefined;
  source.textContent = box.hidden ? `${caption}: too long to edit here.` : caption;
  check();
}

function sizeText(bytes) {
  const [unit, size] = bytes < 1e3 ? ["bytes", bytes] : bytes < 1e6 ? ["kB", bytes / 1e3] : ["MB", bytes / 1e6];
  return `${Number(size.toFixed(1))} ${unit}`;
}

async function loadFile(file) {
  try {
    // One byte too many gives the same verdict as all of them.
    const input = new Uint8Array(await file.slice(0, Number(section.dataset.maxBytes) + 1).arrayBuffer());
    const isShown = file.size <= MAX_EDITABLE;
    const text = isShown ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(await file.arrayBuffer()) : undefined;
    load({ input, text, caption: `${file.name}, ${sizeText(file.size)}` });
  } catch {
    load({ text: "", caption: `${file.name} couldn't be read.` });
  }
}

box.addEventListener("beforeinput", (event) => {
  if ((event.data?.length ?? 0) <= MAX_EDITABLE) return;
  event.preventDefault();
  const input = box.value.slice(0, box.selectionStart) + event.data + box.value.slice(box.selectionEnd);
  load({ input, caption: `Pasted text, ${sizeText(new Blob([input]).size)}` });
});
box.addEventListener("input", () => {
  held = undefined;
  source.textContent = "";
  check();
});
type.addEventListener("change", check);

document.getElementById("choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  if (picker.files.length > 0) await loadFile(picker.files[0]);
  // So that choosing the same file again, once it is mended, is a change too.
  picker.value = "";
});
document.getElementById("clear").addEventListener("click", () => {
  load({ text: "" });
  box.focus();
});

// A file may be dropped anywhere, since a near miss would otherwise open it in place of this page.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    section.classList.toggle("dropping", name === "dragover");
    if (name !== "drop") return;
    document.querySelector("nav [href='#check']").click();
    loadFile(event.dataTransfer.files[0]);
  });
}

section.addEventListener("arrive", ({ detail: name }) => {
  if (![...type.options].some(({ value }) => value === name && name !== "")) return;
  type.value = name;
  check();
});
document.getElementById("types").addEventListener("click", ({ target }) => {
  if (target.matches(".example a")) load({ text: target.previousElementSibling.textContent });
});
