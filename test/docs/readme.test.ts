import { expect, test } from "vitest";
import { compile, contractFromText, createEvaluator } from "../../generator/index.js";
import { createProject } from "../support/project.js";

import { snippet } from "./pages.js";

const schema = snippet("README.md", '"title": "Order"');

test("the three outputs are those of the schema", () => {
  const project = createProject({ "schemas/orders/order.json": schema });
  expect(project.run("generate").status).toBe(0);
  expect(project.read("generated/orders/typescript/types.ts")).toContain(snippet("README.md", "interface Order"));
  expect(project.read("generated/orders/rust/src/types.rs")).toContain(snippet("README.md", "struct Order"));
  expect(project.read("generated/orders/go/types.go")).toContain(snippet("README.md", "Order struct"));
});

test("the error is the one that the schema gives", () => {
  const contract = contractFromText("orders", schema);
  const model = compile(contract);
  const result = createEvaluator(model).parse(model.types[0]!, '{"count":0}');
  const error = JSON.parse(snippet("README.md", "validation_error"));
  expect(JSON.parse(JSON.stringify(result))).toEqual({ ok: false, error });
});
