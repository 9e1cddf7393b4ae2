import { operationsOf } from "../../checks/walk.js";
import type { Model } from "../../model/model.js";
import { layersIn } from "../../model/references.js";
import { isMapped } from "../queries.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile } from "../templates.js";

/** A module of the runtime that only some contracts need. */
type Part = "conversion" | "edits" | "engine" | "equality" | "matching" | "rules" | "secret" | "sha256";

export type Parts = Record<Part, boolean>;

/** The modules that come with a part. */
const COMPANIONS: Record<string, string[]> = {
  edits: ["draft"],
  equality: ["lookup"],
  rules: ["arithmetic", "instants", "loops", "operators", "strings"],
};

export function partsOf({ plan, envelope, hashes, types }: Model): Parts {
  const used = operationsOf(plan);
  const rules = used.has("holds") || used.has("put") || hashes;
  const layers = types.flatMap(layersIn);
  return {
    conversion: layers.some(isMapped),
    edits: envelope !== undefined || types.some(({ redact, transition }) => (redact ?? transition) !== undefined),
    engine: used.has("engine"),
    equality: rules || used.has("unique") || used.has("canonical"),
    matching: plan.matchers.length > 0,
    rules,
    secret: layers.some(({ heldAs }) => heldAs?.kind === "secret"),
    sha256: hashes,
  };
}

/**
 * The lines of `[dependencies]`. Without `float_roundtrip`, `Deserialize` would misread the last digit of some numbers.
 * Earlier versions of serde_json can't hash a `Value`.
 */
export function dependenciesOf(hashes: boolean): string[] {
  return [
    'serde = "1"',
    'serde_json = { version = "1.0.118", features = ["float_roundtrip"] }',
    ...(hashes ? ['sha2 = { version = "0.11", default-features = false }'] : []),
  ];
}

/** The oldest that builds the crate: `sha2` is of edition 2024 and the runtime uses `iter::repeat_n`. */
export function rustVersionOf(hashes: boolean): string {
  return hashes ? "1.85" : "1.82";
}

const MODULE = /^pub mod (\w+);\n/gm;

export function runtimeFiles(parts: Parts, derives: string[]): GeneratedFile[] {
  const read = (module: string): string => readTemplateFile(`rust/runtime/${module}.rs`);
  const unused = Object.entries(parts).flatMap(([part, isUsed]) => (isUsed ? [] : [part, ...(COMPANIONS[part] ?? [])]));
  const entry = read("mod").replace(MODULE, (line, module: string) => (unused.includes(module) ? "" : line));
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
