import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { contractFromText, loadContract } from "../../generator/load/index.js";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";
import { packagePath } from "../../generator/load/package.js";
import type { NamedType } from "../../generator/model/model.js";
import { createRandom, type Random } from "../../generator/samples/random.js";
import { fieldName } from "../../generator/targets/rust/names.js";
import { storedFields } from "../../generator/targets/rust/shapes.js";
import { identifier, stringLiteral } from "../../generator/targets/rust/syntax.js";
import { readCases } from "../../generator/verify/case-files.js";
import { randomSchema } from "../support/random-schema.js";
import { times } from "../support/sampling.js";
import { scratchFolder } from "../support/scratch.js";
import { hasCargo } from "../support/toolchains.js";
import { cargo, generate, testsPassed, write } from "./cargo.js";

// `encode` skips the checks that a type proves. A parsed value can't show a wrong proof, so these are built by hand.

const ROUNDS = Number(process.env.TERCET_ROUNDS ?? 30);
const SOURCES = packagePath("test/rust/encoding");
const dir = scratchFolder();

interface Unit {
  contract: Contract;
  /** Where the strings and numbers of its values come from. */
  schema: string;
}

const MEMBERS: Json[] = [
  {},
  { type: "boolean" },
  { type: "string" },
  { type: "string", minLength: 2 },
  { type: ["integer", "null"] },
  { const: "a" },
  { enum: ["a", "ab"] },
  { type: "string", not: { const: "a" } },
  { type: "array", items: { type: "boolean" }, minItems: 1, uniqueItems: true },
];

/** Records that are nearly alike, where a proof turns on which members may be there. */
function lookalikes(random: Random): Json {
  const some = (): string[] => ["a", "ab"].filter(() => random.chance(0.6));
  const record = (): JsonObject => ({
    type: "object",
    properties: Object.fromEntries(some().map((key) => [key, random.pick(MEMBERS)])),
    required: some(),
    additionalProperties: random.pick([true, false, random.pick(MEMBERS)]),
  });
  return {
    $defs: {
      One: { oneOf: times(random.between(2, 3), record) },
      Any: { anyOf: times(2, record) },
      Not: { ...record(), not: record() },
      Unless: { ...record(), if: record(), else: record() },
    },
  };
}

function units(): Unit[] {
  const random = createRandom(1);
  const drawn = [...times(ROUNDS, () => randomSchema(random)), ...times(ROUNDS, () => lookalikes(random))];
  return [
    ...readCases(packagePath("test/cases")).map(({ schema, draft, settings }) => ({
      contract: contractFromText("a", schema, { draft, settings }),
      schema,
    })),
    ...drawn.map((each) => canonical(each)).map((schema) => ({ contract: contractFromText("a", schema), schema })),
  ];
}

/** An expression that builds any value of the type from `hand`. */
function made({ definition }: NamedType): string {
  const ANY = "hand.make()?";
  const oneOf = (values: string[]): string =>
    `match hand.below(${values.length}) { ${values.map((value, index) => `${index} => Self::${value},`).join(" ")} _ => return None }`;
  switch (definition.kind) {
    case "record": {
      const fields = [...storedFields(definition).map(fieldName), ...(definition.extra ? ["extra"] : [])];
      return `Self { ${fields.map((field) => `${field}: ${ANY}`).join(", ")} }`;
    }
    case "union":
      return oneOf(
        definition.variants.map(({ name, shape }) => identifier(name) + (shape.kind === "null" ? "" : `(${ANY})`)),
      );
    case "enum":
      return oneOf([
        ...definition.members.map(({ name }) => identifier(name)),
        ...(definition.open ? [`Unknown(${ANY})`] : []),
      ]);
    case "tuple":
      return `Self(${times(definition.items.length + (definition.rest ? 1 : 0), () => ANY).join(", ")})`;
    default:
      return `Self(${ANY})`;
  }
}

/** Writes its module, which shares the crate's runtime, and gives the items that declare and try it. */
async function writeUnit(module: string, { contract, schema }: Unit): Promise<string> {
  const files = await generate(contract, { layout: "module" });
  const own = files.filter(({ path }) => !path.startsWith("runtime/"));
  write(join(dir, module), [...own, { path: "runtime.rs", text: "pub use crate::runtime::*;" }]);
  const types = compile(contract).types.filter(({ definition }) => definition.kind !== "alias");
  return `mod ${module};
    made! { ${types.map((type) => `[] ${module}::${type.name} = |hand| ${made(type)};`).join("\n")} }
    fn compare_${module}(counts: &mut Counts) {
      let hand = &mut Hand::new(${stringLiteral(schema)});
      ${types.map(({ name }) => `compare::<${module}::${name}>(hand, counts);`).join("\n")}
    }`;
}

test.runIf(hasCargo)("direct text is written only for what the tape accepts, and is the same", async () => {
  const guarded = { contract: loadContract(join(SOURCES, "guarded.yaml")), schema: '["left", "right", "kind", "x"]' };
  const modules = new Map([["guarded", guarded], ...units().map((unit, index) => [`unit${index}`, unit] as const)]);
  const items = await Promise.all([...modules].map(([module, unit]) => writeUnit(module, unit)));
  const lib = `#![allow(warnings)]
    mod random; mod refusals; mod runtime;
    use random::*;
    ${items.join("\n")}
    #[test]
    fn random_values() {
      let counts = &mut Counts::default();
      ${[...modules.keys()].map((module) => `compare_${module}(counts);`).join("\n")}
      assert!(counts.direct > 10 * counts.indirect && 10 * counts.refused > counts.direct, "{counts:?}");
    }`;
  cpSync(SOURCES, dir, { recursive: true });
  cpSync(packagePath("templates/rust/runtime"), join(dir, "runtime"), { recursive: true });
  const manifest = readFileSync(packagePath("templates/rust/tests/Cargo.toml"), "utf8");
  write(dir, [
    { path: "Cargo.toml", text: manifest.replace("runtime-tests", "encoding-tests") },
    { path: "lib.rs", text: lib },
  ]);
  expect(testsPassed(cargo(dir, "test --lib"))).toBe(6);
});
