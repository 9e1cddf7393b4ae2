import { createHash } from "node:crypto";
import { createContext, runInContext } from "node:vm";
import Fastify from "fastify";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { bundleOf, evaluatorOf, generate, summary } from "./contracts.js";

test("Fastify's query and params are plain objects", async () => {
  const { validate } = evaluatorOf({ type: "object", properties: { id: { type: "string", maxLength: 2 } } });
  const app = Fastify().get("/:id", ({ query, params }) => [summary(validate(params)), summary(validate(query))]);
  expect((await app.inject("/ab?id=abc")).json()).toEqual(["ok", "validation_error, /id maxLength"]);
});

test("the module loads, reads bytes and hashes where jsdom hides the text codecs", async () => {
  const rule = { id: "hash", rule: "sha256(self.text) == self.hash" };
  const schema = {
    type: "object",
    properties: { text: { type: "string" }, hash: { type: "string" } },
    "x-rules": [rule],
  };
  const context = new JSDOM("", { runScripts: "outside-only" }).getInternalVMContext();
  expect(runInContext("typeof TextDecoder", context)).toBe("undefined");
  const api = runInContext(`${bundleOf(await generate(schema))}; api`, createContext(context));
  const text = "é😀 %41";
  const hash = createHash("sha256").update(text).digest("hex");
  expect(summary(api.parseSubject(Buffer.from(JSON.stringify({ text, hash }))))).toBe("ok");
  expect(summary(api.parseSubject(JSON.stringify({ text: "a", hash })))).toBe("validation_error, rule:hash");
  expect(summary(api.parseSubject(new Uint8Array([0x22, 0xc0, 0x80, 0x22])))).toBe("invalid_json, json");
});
