import { operationsOf } from "../../checks/walk.js";
import type { Model } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile } from "../templates.js";

/** The modules of the runtime that only some contracts need. */
export interface Parts {
  arithmetic: boolean;
  conversion: boolean;
  instants: boolean;
  lookup: boolean;
  loops: boolean;
  strings: boolean;
  draft: boolean;
  edits: boolean;
  engine: boolean;
  equality: boolean;
  matching: boolean;
  operators: boolean;
  rules: boolean;
  secret: boolean;
  sha256: boolean;
}

export function partsOf({ plan, envelope, hashes, types }: Model): Parts {
  const used = operationsOf(plan);
  const rules = used.has("holds") || used.has("put") || hashes;
  const equality = rules || used.has("unique") || used.has("canonical");
  const edits = envelope !== undefined || types.some(({ redact, transition }) => (redact ?? transition) !== undefined);
  const shapes = types.flatMap(({ definition }) => shapesIn(definition)).flatMap(layersOf);
  return {
    arithmetic: rules,
    conversion: shapes.some(({ mapped }) => mapped !== undefined),
    instants: rules,
    lookup: equality,
    loops: rules,
    strings: rules,
    draft: edits,
    edits,
    engine: used.has("engine"),
    equality,
    matching: plan.matchers.length > 0,
    operators: rules,
    rules,
    secret: shapes.some(({ heldAs }) => heldAs?.kind === "secret"),
    sha256: hashes,
  };
}

/**
 * The lines of `[dependencies]`. Without `float_roundtrip`, `Deserialize` would misread the last digit of some numbers.
 * Earlier versions of serde_json can't hash a `Value`.
 */
export function dependenciesOf({ sha256 }: Pick<Parts, "sha256">): string[] {
  return [
    'serde = "1"',
    'serde_json = { version = "1.0.118", features = ["float_roundtrip"] }',
    ...(sha256 ? ['sha2 = { version = "0.11", default-features = false }'] : []),
  ];
}

/** The oldest that builds the crate: `sha2` is of edition 2024 and the runtime uses `iter::repeat_n`. */
export function rustVersionOf({ sha256 }: Parts): string {
  return sha256 ? "1.85" : "1.82";
}

const MODULE = /^pub mod (\w+);\n/gm;

export function runtimeFiles(parts: Parts, derives: string[]): GeneratedFile[] {
  const read = (module: string): string => readTemplateFile(`rust/runtime/${module}.rs`);
  const entry = read("mod").replace(MODULE, (line, module: keyof Parts) => (parts[module] === false ? "" : line));
  const modules = [...entry.matchAll(MODULE)].map(([, module]) => ({
    path: `runtime/${module}.rs`,
    text: module === "maybe" || module === "secret" ? withDerives(read(module), derives) : read(module!),
  }));
  return [{ path: "runtime/mod.rs", text: entry }, ...modules];
}

/** A struct can only derive what its `Maybe` and `Secret` fields have too. */
function withDerives(source: string, derives: string[]): string {
  return source.replace(/(?<=#\[derive\()[^)]*/, (own) => [...new Set([...own.split(", "), ...derives])].join(", "));
}
