import { operationsOf, walkTest } from "../../checks/walk.js";
import type { Model } from "../../model/model.js";
import { readTemplateFile } from "../templates.js";
import { placesOf, type GoType } from "./layout.js";
import { holdsSecrets, type Names } from "./names.js";
import { partsOf } from "./storage.js";
import type { Formats } from "./tags.js";

const ALWAYS = (
  "errors entry column form codec binding cases check branches conditions keys memo limits weight report paths tape " +
  "table numbers scan literals repeats read memory write containers output freeform canonical"
).split(" ");

const RULES = ["rules", "operators", "arithmetic", "strings", "instants", "loops", "lists"];

/** What a contract uses. Each key is a file of the runtime. */
export type Needs = ReturnType<typeof needsOf>;

export function needsOf(model: Model, types: GoType[], names: Names, formats: Formats) {
  const operations = operationsOf(model.plan);
  const layouts = types.map(({ layout }) => layout);
  const claims = layouts.flatMap((layout) => (layout.kind === "union" && layout.choice?.claims) || []);
  for (const { test } of claims) walkTest(test, { test: ({ op }) => void operations.add(op) });
  const uses = (...wanted: string[]): boolean => wanted.some((operation) => operations.has(operation));
  const parts = layouts.flatMap(placesOf).flatMap(({ storage }) => partsOf(storage));
  const transition = model.types.some((type) => type.transition !== undefined);
  const mask = model.types.some((type) => type.holdsSensitive || type.redact !== undefined);
  const secret = holdsSecrets(model);
  const envelope = model.envelope !== undefined;
  const rules = transition || uses("holds", "put");
  const mappings = names.mapped.size > 0;
  return {
    backtrack: uses("engine"),
    composites: uses("canonical"),
    contains: uses("count"),
    conversion: secret || mappings,
    datetime: rules || mappings || model.plan.matchers.some(({ source }) => source === "date-time"),
    decimals: rules || uses("unique", "multipleOf", "compareDigits"),
    edits: rules || mask || envelope || uses("drop"),
    envelope,
    equality: rules || uses("unique"),
    flags: uses("let"),
    integer: parts.some(({ storage }) => storage.kind === "named" && storage.type === undefined),
    leap: uses("leapSecond"),
    mappings,
    mask,
    match: model.plan.matchers.length > 0,
    maybe: layouts.some((layout) => "members" in layout && layout.members.some(({ presence }) => presence === "maybe")),
    rules,
    scramble: secret,
    secret,
    sha256: model.hashes,
    shared: layouts.some(({ kind }) => kind === "union"),
    transition,
    yaml: formats.yaml,
  };
}

const PREAMBLE = /^package contract\n(?:\nimport (?:"(?:.+)"|\([^)]*\))\n)?/;

/** The parts of the runtime that are needed, as the imports and the declarations of one file. */
export function runtimeView(needs: Needs, { secret, helper }: Names): { imports: string[]; declarations: string } {
  // The runtime is written with the names that give way to a contract's own.
  const exported: Record<string, string> = {
    ContractSecret: secret.type,
    NewContractSecret: secret.create,
    ...Object.fromEntries([...helper].map(([wanted, name]) => [`Contract${wanted}`, name])),
  };
  const renamed = new RegExp(`\\b(?:${Object.keys(exported).join("|")})\\b`, "g");
  const optional = Object.entries(needs).flatMap(([part, needed]) => (!needed ? [] : part === "rules" ? RULES : part));
  const sources = [...ALWAYS, ...optional].map((part) => readTemplateFile(`go/runtime/${part}.go`));
  const declarations = sources.map((source) => source.replace(PREAMBLE, "")).join("");
  return {
    imports: sources.flatMap((source) => PREAMBLE.exec(source)![0].match(/".+"/g) ?? []),
    declarations: declarations.replace(renamed, (name) => exported[name]!),
  };
}
