/// <reference lib="dom" />
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { loadContract } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { createProject } from "../support/project.js";
import { contractOf } from "../support/contracts.js";
import { optionalProgram } from "../support/toolchains.js";

const executablePath = optionalProgram("chromium");

const record = (properties: object, more: object = {}) => ({ type: "object", properties, ...more });
const to = (name: string) => ({ $ref: `#/$defs/${name}` });
const tools = () =>
  contractOf({
    "tools.json": {
      $defs: {
        Agent: record({ tool: { type: "string" } }),
        Annotations: record(
          { hint: { type: "string" } },
          {
            description:
              "**Hints** on {@link Tool.name}, {@link Zone | a zone}, {@link Agentagents/list} and {@link Absent}.\n\n- [web](https://example.com/)\n- [local](/spec)",
          },
        ),
        CallToolResult: record({ content: { type: "array", items: to("Content") } }, { examples: [{ content: [] }] }),
        Content: { oneOf: [to("Text"), to("Размер")] },
        Размер: record({ type: { const: "size" }, width: { type: "number" } }, { required: ["type"] }),
        Text: record({ type: { const: "text" }, text: { type: "string" } }, { required: ["type"] }),
        Tool: record({ name: { type: "string" } }),
        Toolbox: record({ size: { type: "integer" } }),
        Zone: record({ id: { type: "string" } }),
      },
    },
  });

describe.runIf(executablePath)("the docs page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser.close());

  async function open(contract: Contract, { viewport = { width: 1280, height: 800 }, hash = "" } = {}) {
    const files = await generateOutput({ contract, model: compile(contract), output: { target: "docs" } });
    const project = createProject({ "index.html": files.find(({ path }) => path === "index.html")!.text });
    const page = await browser.newPage({ viewport, offline: true, permissions: ["clipboard-read", "clipboard-write"] });
    page.setDefaultTimeout(20_000);
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || problems.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(pathToFileURL(project.path("index.html")).href + hash);
    return page;
  }

  const shownTypes = (page: Page) => page.locator(".type").evaluateAll((found) => found.map(({ id }) => id));
  const topOf = async (page: Page, selector: string) =>
    Math.round((await page.locator(selector).boundingBox())!.y) || 0;
  const hashOf = (page: Page) => page.evaluate(() => location.hash);
  const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
  const verdictOf = (page: Page) => page.textContent("#check:not([aria-busy=true]) #verdict");
  const expectVerdict = (page: Page, verdict: string) =>
    expect.poll(() => verdictOf(page), { timeout: 20_000 }).toBe(verdict);

  async function check(page: Page, text: string) {
    await page.fill("#document", text);
    return verdictOf(page);
  }

  test("puts the exact name first, at the top of the view", async () => {
    const page = await open(tools(), { hash: "#Zone" });
    await page.keyboard.type("/tool");
    expect(await shownTypes(page)).toEqual(["Tool", "Toolbox", "CallToolResult", "Agent", "Annotations"]);
    expect(await texts(page, "#index a")).toEqual(await shownTypes(page));
    expect(await topOf(page, "#Tool")).toBeLessThan(100);
    await page.keyboard.type("x!");
    expect(await page.textContent("#matches")).toBe("None of 9 types, for “toolx!”.");
    await page.fill("#search", "");
    expect([await hashOf(page), await topOf(page, "#Zone")]).toEqual(["#Zone", 0]);
  });

  test("shows the best of many matches, and lists the rest", async () => {
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`ApiId${n + 10}`, { type: n === 0 ? ["string", "integer"] : "string" }]),
    );
    const page = await open(contractOf({ "ids.json": { $defs } }), { hash: "#search=id" });
    expect(await page.textContent("#matches")).toMatch(/^40 of 40 types, for “id”\. These are the best 30/);
    expect(await shownTypes(page)).toHaveLength(30);
    await page.click("#index li:last-child a");
    expect(await topOf(page, "#ApiId49")).toBe(0);
    // A language may respell the initialisms.
    for (const code of await texts(page, "#ApiId49 .language pre")) expect(code).toMatch(/^[a-z ]*ApiId49\b/im);
    expect(await page.textContent("#ApiId49")).not.toMatch(/ApiId10/i);
  });

  test("returns to the search and the place with Back, Forward and a reload", async () => {
    const page = await open(tools(), { viewport: { width: 1280, height: 400 } });
    await page.keyboard.type("/CallToolResult");
    await page.evaluate(() => scrollTo(0, 60));
    const top = await topOf(page, "#CallToolResult");
    await page.click("#CallToolResult dd a[href='#Content']");
    expect([await hashOf(page), await topOf(page, "#Content")]).toEqual(["#Content", 0]);
    expect(await page.inputValue("#search")).toBe("");

    await page.goBack();
    await expect.poll(() => topOf(page, "#CallToolResult")).toBe(top);
    expect(await page.inputValue("#search")).toBe("CallToolResult");
    await page.goForward();
    await expect.poll(() => topOf(page, "#Content")).toBe(0);
    await page.goBack();
    await page.reload();
    expect(await shownTypes(page)).toEqual(["CallToolResult"]);
    await page.goBack();
    expect([await hashOf(page), (await shownTypes(page)).length]).toEqual(["", 9]);

    await page.evaluate(() => (location.hash = "#Размер"));
    await expect.poll(() => topOf(page, "#Размер")).toBe(0);
  });

  test("checks an example, and Back returns to it", async () => {
    const page = await open(tools(), { hash: "#CallToolResult" });
    await page.click("#CallToolResult .example a");
    await expectVerdict(page, "Valid CallToolResult.");
    expect(await topOf(page, "#check")).toBe(0);
    await page.goBack();
    await expect.poll(() => topOf(page, "#CallToolResult")).toBe(0);
  });

  test("asks for the type when the contract has no root", async () => {
    const page = await open(tools());
    expect(await check(page, '{"content": 1}')).toBe("Choose the type to check it as.");
    await page.selectOption("#type", "CallToolResult");
    expect(await verdictOf(page)).toBe("Not a valid CallToolResult.");
  });

  test("marks each issue, and links it to its place", async () => {
    const page = await open(loadContract("schemas/sync"));
    expect(await texts(page, "#parts a")).toEqual(["Messages", "Check a document", "Versions", "Constants"]);
    const text = `{"payload": {"node_id": 1}, "type": "heartbeat", "schema_version": "1.5", "message_id": "x",
 "payload": {"pending_events": -1}}`;
    expect(await check(page, text)).toBe("Not a valid Message.");
    expect(await texts(page, "#issues code")).toEqual(["/message_id", "/payload/node_id", "/payload/pending_events"]);
    expect(await texts(page, "#issues mark")).toEqual(['"message_id": "x"', '"payload": {', '"pending_events": -1']);
    expect(await texts(page, "#issues a")).toEqual(["Line 1, column 75", "Line 2, column 2", "Line 2, column 14"]);
    expect(await page.textContent("#more")).toMatch(/^More may follow once these are fixed\./);
    await page.click("#issues li:last-child a");
    expect(await page.evaluate(() => getSelection()!.toString())).toBe('"pending_events": -1');
  });

  test("explains a fault of syntax", async () => {
    const page = await open(tools(), { hash: "#check=Tool" });
    for (const [text, issue, marked] of [
      ['{"é😀": 1,\n "b": x}', "JSON doesn't allow “x” here. Line 2, column 7", "x"],
      ['{"a": [1,\n]}', "JSON allows no comma before ]. Line 1, column 9", ","],
      ['{"a": "b\n}', "The line ends here, inside a string. Line 1, column 8", "b"],
      ['{"a": [\n', "The text ends here, before the document is complete. Line 1, column 7", "["],
      ["[1e999]", "This number is too large for a double. Line 1, column 2", "1"],
      ['["\\ud800"]', "The string that ends here has half of a surrogate pair. Line 1, column 9", '"'],
    ] as const) {
      expect(await check(page, text)).toBe("This is not valid JSON.");
      expect(await page.textContent("#issues li")).toContain(issue);
      expect(await texts(page, "#issues mark")).toEqual([marked]);
    }
  });

  test("judges a chosen or dropped file by its bytes", async () => {
    const page = await open(tools(), { hash: "#check=Tool" });
    const choose = (buffer: Buffer) => page.setInputFiles("#file", { name: "a.json", mimeType: "text/plain", buffer });
    await choose(Buffer.from('{"name": "\xff"}', "latin1"));
    await expectVerdict(page, "This is not valid JSON.");
    expect(await page.textContent("#issues li")).toBe("The input is not UTF-8.");

    await choose(Buffer.from('\ufeff{\r\n\r\n  "name": 12\r\n}'));
    await expectVerdict(page, "Not a valid Tool.");
    await page.click("#issues a");
    await page.keyboard.type('"name": "saw"');
    await expectVerdict(page, "Valid Tool.");

    await page.click("#index a[href='#Zone']");
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["[]"], "dropped.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await expectVerdict(page, "Not a valid Tool.");
    expect([await page.textContent("#source"), await topOf(page, "#check")]).toEqual(["dropped.json, 2 bytes", 0]);
  });

  test("judges a large document in a worker, and lays out only the text near an issue", async () => {
    const page = await open(tools(), { hash: "#check=CallToolResult" });
    await page.evaluate(() => Object.assign(globalThis, { judge: undefined }));
    const content = [{ type: "text", text: 'a"'.repeat(3_500_000) }, ...Array(150).fill({ type: "text", text: 1 })];
    const buffer = Buffer.from(JSON.stringify({ content }, null, 1));
    await page.setInputFiles("#file", { name: "large.json", mimeType: "application/json", buffer });
    await expectVerdict(page, "Not a valid CallToolResult.");
    expect(await page.textContent("#source")).toBe("large.json, 10.5 MB: too long to edit here.");
    expect(await page.locator("#issues li").count()).toBe(100);
    expect(await page.textContent("#more")).toMatch(/^The list stops at 100 issues/);
    await page.click("#issues a:text-is('Line 9, column 4')");
    expect(await page.textContent("#place mark")).toBe('"text": 1');
    expect((await page.textContent("#check"))!.length).toBeLessThan(20_000);

    await page.click("#clear");
    const pasted = JSON.stringify({ content: Array(40_000).fill({ type: "text", text: "a" }) });
    await page.evaluate((text) => navigator.clipboard.writeText(text), pasted);
    await page.keyboard.press("ControlOrMeta+V");
    await expectVerdict(page, "Valid CallToolResult.");
    expect(await page.textContent("#source")).toBe("Pasted text, 1.1 MB: too long to edit here.");
    expect(await page.inputValue("#document")).toBe("");
  });

  test("shows each type in each language, with a union's variants and what a struct leaves out", async () => {
    const page = await open(tools(), { hash: "#Content" });
    const panel = (type: string, language: string) => `#${type} .language:has(summary:text-is("${language}"))`;
    const codeOf = (type: string, language: string) => page.textContent(`${panel(type, language)} pre`);
    expect(await codeOf("Размер", "TypeScript")).toMatch(
      /^export interface Размер \{\n {2}type: "size";\n {2}width\?: number;[^{]*\}$/,
    );
    expect(await codeOf("Размер", "Rust")).toMatch(/^pub struct Размер \{\n {4}pub width: Option<f64>,[^{]*\}$/);
    expect(await codeOf("Размер", "Go")).toMatch(/^type Размер struct \{\n\tWidth +\*float64[^{]*\}$/);
    expect(await codeOf("Content", "Go")).toMatch(/\bText\b[^]*Размер/);
    expect(await texts(page, `${panel("Text", "TypeScript")} p`)).toEqual([]);
    for (const language of ["Rust", "Go"])
      expect(await page.textContent(`${panel("Text", language)} p`)).toMatch(/^type is always "text", so it has no/);

    await page.click(`${panel("Content", "Go")} summary`);
    await page.click(`${panel("Content", "Go")} .copy`);
    await page.waitForSelector(".copy:text-is('Copied')");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await codeOf("Content", "Go"));
  });

  test("fits a phone, hides nothing under its bar, and links a lifecycle's guards", async () => {
    const page = await open(loadContract("schemas/publishing"), { viewport: { width: 375, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    const deadLinks = () =>
      [...document.links].filter(({ hash }) => hash && !document.getElementById(hash.slice(1).split("=")[0]!)).length;
    expect(await page.evaluate(deadLinks)).toBe(0);
    const { height: bar } = (await page.locator("nav").boundingBox())!;

    await page.keyboard.type("/approved_payload_sha256 reviewer_kind");
    expect(await shownTypes(page)).toEqual(["Approval"]);
    await page.keyboard.press("Enter");
    expect(await hashOf(page)).toBe("#Approval");
    expect(await topOf(page, "#Approval h2")).toBeGreaterThan(bar);
    for (let presses = 0; presses < 12; presses++) {
      await page.keyboard.press("Shift+Tab");
      expect(await topOf(page, ":focus")).toBeGreaterThanOrEqual(bar);
    }

    expect(await page.locator("#PublishJob svg .edge").count()).toBe(19);
    expect(await page.textContent("#PublishJob figcaption")).toContain("A final state");
    await page.locator("#PublishJob svg circle").last().click();
    const guard = await page.locator(".edges .current a").first().textContent();
    await page.locator(".edges .current a").first().click();
    expect(await page.innerText(".guards .current dt")).toBe(guard);
    expect(await page.textContent("#PublishJob .effects")).toContain("attempts = self.attempts + 1");
    expect(await page.textContent("#versions")).toContain("Added: metric_status in AnalyticsSnapshot");
    expect(await texts(page, "#AnalyticsSnapshot .since")).toEqual(["since 1.1", "since 1.1", "since 1.2"]);
  });

  test("renders a description's Markdown and JSDoc links", async () => {
    const page = await open(tools());
    expect((await page.innerHTML("#Annotations .prose")).replaceAll("\n", "")).toBe(
      '<p><strong>Hints</strong> on <a href="#Tool"><code>Tool.name</code></a>, <a href="#Zone">a zone</a>, ' +
        '<a href="#Agent">agents/list</a> and <code>Absent</code>.</p>' +
        '<ul><li><a href="https://example.com/">web</a></li><li>local (/spec)</li></ul>',
    );
  });

  test("keeps schema text as text", async () => {
    const markup = '</script><!--<script><img src=x onerror="console.log(1)">`<b>`{{x}}';
    const description = `${markup} ![a](https://example.com/a.png) [b](javascript:x) [c](data:image/png;,) {@link javascript:x} {@link Note <b>}\n\n\`\`\`"><b>\n<b>\n\`\`\``;
    const property = { const: markup, description, deprecated: true, examples: [markup], pattern: "</script>" };
    const page = await open(
      contractOf({ "note.json": { type: "object", description, properties: { [markup]: property } } }),
    );
    expect(await page.locator("a:not([href^='#'], [href^='https://example.com/'])").count()).toBe(0);
    expect(await page.textContent("#Note dt code")).toBe(markup);
    expect(await page.textContent("#Note .deprecated")).toBe("deprecated");
    expect(await check(page, JSON.stringify({ [markup]: markup }))).toBe("Valid Note.");
    await check(page, JSON.stringify({ [markup]: "<img>" }));
    expect(await page.locator("#issues li").count()).toBe(2);
    await page.fill("#search", "<b>");
    expect(await page.locator("img, b").count()).toBe(0);
  });
});
