/// <reference lib="dom" />
import { pathToFileURL } from "node:url";
import { chromium, type Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { loadContract } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { createProject } from "../support/project.js";
import { contractOf } from "../support/contracts.js";
import { optionalProgram } from "../support/toolchains.js";

const executablePath = optionalProgram("chromium");

describe.runIf(executablePath)("the docs page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser.close());

  async function open(contract: Contract, viewport = { width: 1280, height: 800 }) {
    const files = await generateOutput({ contract, model: compile(contract), output: { target: "docs" } });
    const project = createProject({ "index.html": files.find(({ path }) => path === "index.html")!.text });
    const page = await browser.newPage({ viewport, offline: true });
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
    await page.goto(pathToFileURL(project.path("index.html")).href);
    return { page, problems };
  }

  test("marks each issue of a pasted document", async () => {
    const { page, problems } = await open(loadContract("schemas/sync"));
    await page.fill(
      "#document",
      '{"type": "heartbeat", "schema_version": "1.5", "message_id": "x",\n "payload": {"pending_events": -1}}',
    );
    expect(await page.textContent("#verdict")).toBe("Invalid: validation_error");
    expect(await page.locator("#issues code").allTextContents()).toEqual([
      "/message_id",
      "/payload/node_id",
      "/payload/pending_events",
    ]);
    expect(await page.locator("mark").allTextContents()).toEqual([
      '"message_id": "x"',
      '"payload": {',
      '"pending_events": -1',
    ]);
    await page.fill("#document", "{");
    expect(await page.textContent("#verdict")).toBe("Invalid: invalid_json");
    await page.locator(".example button").first().click();
    expect(await page.textContent("#verdict")).toMatch(/^Valid /);
    expect(problems).toEqual([]);
  });

  test("is searched by keyboard, links its types, and fits a phone", async () => {
    const { page, problems } = await open(loadContract("schemas/publishing"), { width: 375, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    const deadLinks = () => [...document.links].filter(({ hash }) => !document.getElementById(hash.slice(1))).length;
    expect(await page.evaluate(deadLinks)).toBe(0);
    await page.keyboard.type("/approved_payload_sha256 reviewer_kind");
    expect(await page.locator(".type:visible").evaluateAll((found) => found.map(({ id }) => id))).toEqual(["Approval"]);
    await page.keyboard.press("Enter");
    expect(page.url()).toMatch(/#Approval$/);
    expect(await page.locator("#Cost .language pre").allTextContents()).toEqual([
      expect.stringMatching(/^export interface Cost \{\n {2}amount: number;[^{]*\}$/),
      expect.stringMatching(/^pub struct Cost \{\n {4}pub amount: f64,[^{]*\}$/),
      expect.stringMatching(/^type Cost struct \{\n\tAmount +float64[^{]*\}$/),
    ]);
    expect(await page.locator("#PublishJob svg .edge").count()).toBe(19);
    expect(await page.textContent("#PublishJob .effects")).toContain("attempts = self.attempts + 1");
    expect(await page.textContent("#overview")).toContain("Added: metric_status in AnalyticsSnapshot");
    expect(await page.locator("#AnalyticsSnapshot .since").allTextContents()).toEqual([
      "since 1.1",
      "since 1.1",
      "since 1.2",
    ]);
    expect(problems).toEqual([]);
  });

  test("keeps schema text as text", async () => {
    const markup = '</script><!--<script><img src=x onerror="console.log(1)">`<b>`{{x}}';
    const property = { const: markup, description: markup, deprecated: true, examples: [markup], pattern: "</script>" };
    const { page, problems } = await open(
      contractOf({ "note.json": { type: "object", description: markup, properties: { [markup]: property } } }),
    );
    expect(await page.locator("img, b").count()).toBe(0);
    expect(await page.textContent("#Note dt code")).toBe(markup);
    expect(await page.textContent("#Note .deprecated")).toBe("deprecated");
    await page.fill("#document", JSON.stringify({ [markup]: markup }));
    expect(await page.textContent("#verdict")).toBe("Valid Note.");
    await page.fill("#document", JSON.stringify({ [markup]: "<img>" }));
    expect(await page.locator("#issues li").count()).toBe(2);
    expect(await page.locator("img, b").count()).toBe(0);
    expect(problems).toEqual([]);
  });
});
