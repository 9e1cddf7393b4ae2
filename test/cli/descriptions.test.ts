import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject, POINT } from "../support/project.js";

const API = `openapi: 3.0.3
paths:
  /pets:
    post:
      operationId: addPet
      requestBody:
        content:
          application/json:
            schema: { $ref: "../common/pet.yaml" }
            examples:
              good: { value: { name: Rex } }
              bad:
                value:
                  name: 7
      responses:
        "200": { $ref: "parts/done.yaml" }
`;
const FILES = {
  "vendor/v1/PetStore.yaml": API,
  "vendor/v1/parts/done.yaml": "description: Done.\n",
  "vendor/common/pet.yaml": "properties:\n  name:\n    type: string\n    example: 5\n",
  "vendor/v1/unrelated.yaml": "type: string\n",
};

describe("init --from", () => {
  test("copies a description and all that it refers to, and the copy generates", () => {
    const project = createProject(FILES);
    expect(project.run("init --from vendor/v1/PetStore.yaml").status).toBe(0);
    expect(Object.keys(project.snapshot("schemas")).map((path) => path.replace("schemas/pet-store/", ""))).toEqual([
      "common/pet.yaml",
      "contract.json",
      "v1/PetStore.yaml",
      "v1/parts/done.yaml",
    ]);
    expect(project.read("schemas/pet-store/v1/PetStore.yaml")).toBe(API);
    expect(project.run("generate").status).toBe(0);
    expect(project.read("generated/pet-store/typescript/types.ts")).toContain("export type AddPetRequest = Pet;");
    expect(project.run("init --from vendor/v1/PetStore.yaml")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("holds a contract already"),
    });
  });

  test("leaves a meta-schema where it is", () => {
    const project = createProject({
      "form.json": { properties: { a: { $ref: "http://json-schema.org/draft-07/schema" } } },
    });
    expect(project.run("init --from form.json").status).toBe(0);
    expect(Object.keys(project.snapshot("schemas"))).toEqual(["schemas/form/contract.json", "schemas/form/form.json"]);
  });

  test("writes nothing if the file has a fault", () => {
    const project = createProject({ "api.yaml": API });
    expect(project.run("init --from api.yaml")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("api.yaml:9:"),
    });
    expect(existsSync(project.path("package.json"))).toBe(false);
  });
});

test("validate and lint find the examples that fail, at their own lines", () => {
  const project = createProject(FILES);
  expect(project.run("validate --examples --schemas vendor/v1/PetStore.yaml")).toMatchObject({
    status: 1,
    stdout: `INVALID
ERROR: vendor/common/pet.yaml:4: (root): must be a string [type]
ERROR: vendor/v1/PetStore.yaml:14: /name: must be a string [type]
Refused 2 examples of 3.
`,
  });
  const { stdout } = project.run("lint vendor/v1/PetStore.yaml");
  expect(stdout).toMatch(/PetStore.yaml:14:\d+: .*This example fails its own schema: \/name must be a string/);
  expect(stdout).toMatch(/pet.yaml:4:14: .*This example fails its own schema: it must be a string/);
});

test("generate names a payload that isn't JSON Schema", () => {
  const message = (more) => ({ subscribe: { message: { payload: POINT, ...more } } });
  const channels = {
    a: message({ name: "Kept" }),
    b: message({ name: "Old", schemaFormat: "application/vnd.apache.avro" }),
  };
  const { status, stdout } = createProject({ "events.json": { asyncapi: "2.6.0", channels } }).run(
    "generate events.json",
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/events.json:\d+:\d+: warning: "Old" is skipped: it is application\/vnd.apache.avro/);
});

describe("YAML documents", () => {
  const validate = (name, text) =>
    createProject({ "point.json": POINT, [name]: text }).run(`validate ${name} --schemas point.json`);

  test("an issue has the line of its key, however the file was saved", () => {
    for (const [name, text] of [
      ["a.yaml", "# A point.\nx: 1\n\ny: two\n"],
      ["a.YML", "\ufeff# A point.\r\nx: 1\r\n\r\ny: two\r\n"],
    ]) {
      expect(validate(name, text)).toMatchObject({
        status: 1,
        stdout: `INVALID\nERROR: ${name}:4: /y: must be an integer [type]\n`,
      });
    }
  });

  test("each document of a stream is judged", () => {
    expect(validate("a.yaml", "---\nx: 1\ny: 2\n---\n{ x: 3, y: 4 }\n---\n").stdout).toBe("OK: Point (2 documents)\n");
    expect(validate("a.yaml", "x: 1\ny: 2\n---\nx: 3\n").stdout).toBe(
      "INVALID\nERROR: a.yaml:4: /y: is required [required]\nRefused 1 document of 2.\n",
    );
  });

  test("an empty file is null, and a broken one a located error", () => {
    expect(validate("a.yaml", "# Nothing.\n").stdout).toContain("a.yaml:1: (root): must be an object [type]");
    expect(validate("a.yaml", "x: 1\n---\nx: 1\nx: 2\n")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/a.yaml:1: \/y: is required.*\n.*a.yaml:4: .*This key appears twice/),
    });
  });
});
