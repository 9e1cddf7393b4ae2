import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadContract } from "../../generator/load/index.js";
import { isObject, pointerOf, type Json, type JsonPath } from "../../generator/load/json.js";
import type { NamedType } from "../../generator/model/model.js";
import { withBuilds } from "../../generator/verify/build/index.js";
import { compare } from "../../generator/verify/compare.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { bytesOf } from "../../generator/verify/samples.js";
import type { Subject, Trial } from "../../generator/verify/trial.js";
import { lint } from "./linters.js";
import { unionTrials } from "./mcp-variants.js";
import { failuresOf, figure, type Part } from "./part.js";

/** A definition as the schema file has it, so that expectations owe nothing to our reading of it. */
interface Definition {
  required?: string[];
  properties?: Record<string, { type?: Json }>;
}

export const mcp: Part = async ({ corpus, languages, seed }) => {
  const folder = join(corpus, "mcp");
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".schema.json"))
    .sort();
  const releases = files.map((name) => contractSubject(loadContract(join(folder, name)), { samples: 6, seed }));
  const latest = releases.at(-1)!;
  const definitions: Record<string, Definition> = JSON.parse(latest.contract.files[0]!.text).$defs;
  const examples = exampleTrials(join(folder, "examples"), latest);
  const damaged = examples.flatMap((example) => damagedTrials(example, definitions[example.type.name]!));

  const linted = await lint(releases, "crate", languages);
  return withBuilds(releases, { languages }, async (builds) => {
    const sampled = await compare(releases, builds);
    // The builds know a subject by its identity, so its trials are swapped in place.
    const tally = (trials: Trial[]) => compare([Object.assign(latest, { trials: () => trials })], builds);
    const whole = await tally(examples);
    const broken = await tally(damaged);
    const { trials, elsewhere } = unionTrials(latest.model, examples);
    const held = await tally(trials);
    const findings = [...builds, sampled, whole, held, broken].flatMap((result) => result.findings);
    return {
      sampled: sampled.inputs,
      lines: [
        ...releases.map(({ label, model }) => {
          const declared = model.types.filter((type) => type.declared).length;
          return `${label}: ${declared} declared types, ${model.types.length} in all`;
        }),
        ...linted.lines,
        `${whole.inputs - whole.findings.length} of ${whole.inputs} examples parse and encode to the same value`,
        `${held.inputs - held.findings.length - elsewhere.length} of ${held.inputs} land in their own type when parsed through a union, and ${elsewhere.length} in one that the schema can't tell from it`,
        ...elsewhere.map((line) => `  ${line}`),
        `${figure(broken.inputs)} copies with a field deleted or mistyped: ${figure(broken.inputs - broken.accepted)} refused, ${broken.findings.length} with a finding`,
        `${figure(sampled.inputs)} sampled and mutated inputs, ${sampled.findings.length} with a finding; Ajv judged ${figure(sampled.checkedByAjv)}`,
      ],
      failures: [...failuresOf(findings), ...linted.failures],
    };
  });
};

function exampleTrials(folder: string, { model }: Subject): Trial[] {
  return readdirSync(folder).flatMap((name) => {
    const type: NamedType | undefined = model.types.find((candidate) => candidate.name === name);
    if (type === undefined) throw new Error(`The examples' type ${name} was not generated.`);
    return readdirSync(join(folder, name)).map((file) => ({
      origin: `${name}/${file}`,
      type,
      operation: "parse" as const,
      input: readFileSync(join(folder, name, file)),
      expected: { valid: true },
    }));
  });
}

/** Each field at every depth, deleted and mistyped. The definition labels those at the top, and Ajv judges the rest. */
function damagedTrials(example: Trial, { required = [], properties = {} }: Definition): Trial[] {
  return [...damage(JSON.parse(Buffer.from(example.input).toString()), [])].map(({ value, path, how }) => {
    const key = path.length === 1 ? String(path[0]) : undefined;
    const refused =
      key !== undefined && (how === "deleted" ? required.includes(key) : typeof properties[key]?.type === "string");
    const issues = [{ path: pointerOf(path), keyword: how === "deleted" ? "required" : "type" }];
    return {
      ...example,
      origin: `${example.origin}, ${pointerOf(path)} ${how}`,
      input: bytesOf(value),
      expected: refused ? { valid: false, code: "validation_error", issues } : undefined,
    };
  });
}

function* damage(value: Json, path: JsonPath): Generator<{ value: Json; path: JsonPath; how: "deleted" | "mistyped" }> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      for (const inner of damage(item, [...path, index])) yield { ...inner, value: value.with(index, inner.value) };
    }
  }
  if (!isObject(value)) return;
  for (const [key, member] of Object.entries(value)) {
    const { [key]: _, ...others } = value;
    yield { value: others, path: [...path, key], how: "deleted" };
    yield { value: { ...value, [key]: Array.isArray(member) ? true : [] }, path: [...path, key], how: "mistyped" };
    for (const inner of damage(member, [...path, key])) yield { ...inner, value: { ...value, [key]: inner.value } };
  }
}
