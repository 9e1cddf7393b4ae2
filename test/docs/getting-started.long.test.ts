import { expect, test } from "vitest";
import { hasCargo, hasGo } from "../support/toolchains.js";
import { walk } from "./walk.js";

test.runIf(hasCargo && hasGo)("the walk goes as it is written, without a warning", () => {
  expect(walk("docs/getting-started.md").filter(({ status, stderr }) => status !== 0 || stderr !== "")).toEqual([
    { command: "npm run codegen:check", status: 1, stderr: "" },
    { command: "npm exec --no -- tercet breaking --against HEAD", status: 1, stderr: "" },
  ]);
});
