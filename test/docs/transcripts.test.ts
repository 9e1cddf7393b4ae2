import { expect, test } from "vitest";
import { parse } from "yaml";
import { canonical, readJson } from "../../generator/index.js";
import { createProject, type Project } from "../support/project.js";
import { commandsOf, snippet } from "./pages.js";

function ordersProject(): Project {
  const project = createProject();
  project.run("init");
  return project;
}

test("validate prints what its page shows", () => {
  const project = ordersProject();
  const order = (quantity: number) =>
    `${JSON.stringify({ type: "order_placed", schema_version: "1.0", order_id: "ord_1", quantity })}\n`;
  project.write({ "placed.json": order(1), "orders.jsonl": order(1) + order(0) + order(2) });
  const commands = commandsOf(snippet("docs/commands.md", "$ tercet validate"));
  expect(commands).toHaveLength(2);
  for (const { command, output } of commands) expect(project.run(command.split(" ").slice(1)).stdout).toMatch(output);
});

test.each([
  ["docs/commands.md", "contract.json", '"typescript"', '"typscript"'],
  ["docs/configuration.md", "message.json", '"#/$defs/OrderId"', '"#/$defs/OrderID"'],
])("the fault in %s is printed as shown", (page, file, right, wrong) => {
  const project = ordersProject();
  const path = `schemas/orders/${file}`;
  project.write({ [path]: project.read(path).replace(right, () => wrong) });
  expect(project.run("generate").stderr).toContain(snippet(page, wrong));
});

test("breaking prints what its page shows", () => {
  const edition = (folder: string, type: string) => ({
    [`${folder}/shop/contract.json`]: { version: "1.0" },
    [`${folder}/shop/order.json`]: `{
  "title": "Order",
  "type": "object",
  "properties": {
    "id": { "type": "${type}" }
  }
}`,
  });
  // `--against` takes a path as well as a git ref.
  const project = createProject({ ...edition("origin/main", "string"), ...edition("schemas", "integer") });
  const { command, output } = commandsOf(snippet("docs/breaking.md", "$ tercet breaking"))[0]!;
  expect(project.run(command.split(" ").slice(1)).stdout).toMatch(output);
});

test("the commands of the CI recipe pass on an unchanged contract", () => {
  const project = ordersProject();
  project.run("generate");
  const steps: { run?: string }[] = parse(snippet("docs/breaking.md", "runs-on")).jobs.contracts.steps;
  const lines = steps.flatMap(({ run = "" }) => /tercet ([^>]*)/.exec(run)?.[1]?.replace("HEAD^1", "schemas") ?? []);
  expect(lines.map((line) => project.run(line).status)).toEqual([0, 0, 0, 0]);
});

test("the canonical form is the one that the wire rules show", () => {
  const [input, output] = snippet("docs/wire-rules.md", "out  {")
    .split("\n")
    .map((line) => line.slice("out  ".length));
  const result = readJson(input!);
  expect(result.ok && canonical(result.value)).toBe(output);
});

test("the case file of the conformance page passes", () => {
  const project = createProject({ "cases.json": snippet("docs/conformance.md", '"tests"') });
  expect(project.run("verify --cases cases.json --only typescript").status).toBe(0);
});
