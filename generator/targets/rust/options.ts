import { snake } from "../../checks/names.js";
import type { Output } from "../../load/contract.js";
import { outputError, type OutputOwner } from "../refusal.js";
import { KEYWORDS } from "./syntax.js";

/** Crates that every program has, that the generated one depends on, or whose folders Cargo keeps for itself. */
// prettier-ignore
const TAKEN_CRATES = new Set([
  "alloc", "core", "proc_macro", "std", "test", "serde", "serde_core", "serde_json", "sha2", "itoa", "memchr",
  "build", "deps", "examples", "incremental", "clippy", "rustfmt",
]);

function canNameCrate(name: string): boolean {
  const library = name.replaceAll("-", "_");
  return /^[a-z][a-z0-9]*(?:_[a-z0-9]+)*$/.test(library) && !KEYWORDS.has(library) && !TAKEN_CRATES.has(library);
}

export function crateName(contract: OutputOwner, output: Output): string {
  if (output.package === undefined) {
    const words = snake(contract.name);
    return [contract.name, words, `${words}_contract`].find(canNameCrate) ?? `contract_${words}`;
  }
  if (canNameCrate(output.package)) return output.package;
  const fix =
    'Set "package" to lower-case words joined by "-" or "_", and not to a keyword or a crate such as std or serde.';
  throw outputError(contract, output, ["package"], `${JSON.stringify(output.package)} can't name a Rust crate.`, fix);
}

/** The lines of `[dependencies]`: those given, and the output's own, which replace any of the same name. */
export function withOwnDependencies(lines: string[], { dependencies = {} }: Output): string[] {
  const toml = (value: unknown): string => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const own = Object.entries(dependencies).map(([name, given]) => {
    if (typeof given === "string") return `${name} = ${toml(given)}`;
    const settings = Object.entries(given).map(([key, value]) => `${key} = ${toml(value)}`);
    return `${name} = { ${settings.join(", ")} }`;
  });
  return [...new Map([...lines, ...own].map((line) => [line.split(" ")[0], line])).values()].sort();
}

/** The output's own derives, without those whose trait every type implements already. */
export function extraDerives(contract: OutputOwner, output: Output): string[] {
  const standard = (output.derives ?? []).map((path, index) => {
    if (/^(?:::)?[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*$/.test(path))
      return path.replace(/^(?:::)?(?:std|core|serde)::(?:\w+::)?/, "");
    const message = `${JSON.stringify(path)} is not the path of a Rust derive.`;
    throw outputError(contract, output, ["derives", index], message, "Write it like Eq or schemars::JsonSchema.");
  });
  return [...new Set(standard)].filter((name) => !/^(?:Debug|Clone|PartialEq|Serialize|Deserialize)$/.test(name));
}
