import { expect, test } from "vitest";
import { compile, createEvaluator, loadContract } from "../../generator/index.js";
import { createProject, type Project } from "../support/project.js";
import { snippet } from "./pages.js";

function startedProject(): Project {
  const project = createProject({ "orders.yaml": snippet("README.md", "openapi:") });
  expect(project.run("init --from orders.yaml").status).toBe(0);
  return project;
}

test("the four outputs are those of the description", () => {
  const project = startedProject();
  const settings = JSON.parse(project.read("schemas/orders/contract.json"));
  project.write({
    "schemas/orders/contract.json": { ...settings, outputs: [...settings.outputs, { target: "python" }] },
  });
  expect(project.run("generate").status).toBe(0);
  expect(project.read("generated/orders/typescript/types.ts")).toContain(snippet("README.md", "interface Order"));
  expect(project.read("generated/orders/rust/src/types.rs")).toContain(snippet("README.md", "struct Order"));
  expect(project.read("generated/orders/go/types.go")).toContain(snippet("README.md", "Order struct"));
  const withoutDocstrings = project.read("generated/orders/python/types.py").replace(/ +""".*"""\n\n/g, "");
  expect(withoutDocstrings).toContain(snippet("README.md", "class Order"));
});

test("the error is the one that the description gives", () => {
  const model = compile(loadContract(startedProject().path("schemas/orders")));
  const result = createEvaluator(model).parse(model.types[0]!, '{"count":0}');
  const error = JSON.parse(snippet("README.md", "validation_error"));
  expect(JSON.parse(JSON.stringify(result))).toEqual({ ok: false, error });
});
