import { operationsOf } from "../../checks/walk.js";
import type { Model } from "../../model/model.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile } from "../templates.js";
import { storagesOf, type GoType } from "./layout.js";
import { holdsSecrets, type Names } from "./names.js";
import { partsOf, type Storage } from "./storage.js";
import type { Formats } from "./tags.js";

const ALWAYS = (
  "canonical check conditions containers decimals entry equality errors freeform limits literals memo numbers " +
  "paths read repeats report scan table tape weight write"
).split(" ");

/** What a contract uses. Each key is a file of the runtime. */
export type Needs = ReturnType<typeof needsOf>;

export function needsOf(model: Model, types: GoType[], formats: Formats) {
  const operations = operationsOf(model.plan);
  const layouts = types.map(({ layout }) => layout);
  const transition = model.types.some((type) => type.transition !== undefined);
  const mask = model.types.some((type) => type.holdsSensitive || type.redact !== undefined);
  const secret = holdsSecrets(model);
  const envelope = model.envelope !== undefined;
  const rules = transition || operations.has("holds") || operations.has("put");
  return {
    arithmetic: rules,
    backtrack: operations.has("engine"),
    datetime: rules || model.plan.matchers.some(({ source }) => source === "date-time"),
    edits: rules || mask || envelope || operations.has("drop"),
    envelope,
    integer: layouts.some((layout) => storagesOf(layout).some(holdsWideInteger)),
    instants: rules,
    lists: rules,
    loops: rules,
    mask,
    match: model.plan.matchers.length > 0,
    maybe: layouts.some((layout) => "members" in layout && layout.members.some(({ presence }) => presence === "maybe")),
    operators: rules,
    rules,
    scramble: secret,
    secret,
    sha256: model.hashes,
    strings: rules,
    transition,
    yaml: formats.yaml,
  };
}

function holdsWideInteger(storage: Storage): boolean {
  return partsOf(storage).some((part) => part.kind === "named" && part.type === undefined);
}

/** The parts of the runtime that are needed, each starting with `preamble` in place of its package clause. */
export function runtimeFiles(needs: Needs, preamble: string, { secret, helper }: Names): GeneratedFile[] {
  // The runtime is written with the names that give way to a contract's own.
  const exported: Record<string, string> = {
    ContractSecret: secret.type,
    NewContractSecret: secret.create,
    ContractReveal: helper.get("Reveal")!,
    ContractRevealed: helper.get("Revealed")!,
  };
  const renamed = new RegExp(`\\b(?:${Object.keys(exported).join("|")})\\b`, "g");
  const optional = Object.entries(needs).flatMap(([part, needed]) => (needed ? [part] : []));
  return [...ALWAYS, ...optional].map((part) => ({
    path: `runtime_${part}.go`,
    text: readTemplateFile(`go/runtime/${part}.go`)
      .replace(renamed, (name) => exported[name]!)
      .replace(/^package contract/, () => preamble),
  }));
}
