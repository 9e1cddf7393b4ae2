import { expect, test } from "vitest";
import { walk } from "./walk.js";

/** Each guide, with the commands that it shows failing. */
const GUIDES = {
  changing: ["tercet breaking --against HEAD"],
  "existing-json": ["tercet validate events.jsonl"],
  openapi: [],
  rules: [`echo '{"state":"draft","lines":[500,250],"total":700}' | tercet validate`],
  secrets: [],
  sharing: ["tercet generate --check"],
  testing: ["tercet validate bad.jsonl", "tercet verify --only typescript"],
};

test.each(Object.entries(GUIDES))("the guide %s goes as it is written", (name, failing) => {
  const failed = walk(`docs/guides/${name}.md`).filter(({ status }) => status !== 0);
  expect(failed).toMatchObject(failing.map((command) => ({ command, status: 1 })));
});
