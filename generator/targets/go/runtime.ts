import { operationsOf } from "../../checks/walk.js";
import type { Model } from "../../model/model.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile } from "../templates.js";
import { storagesOf, type GoType } from "./layout.js";
import { partsOf, type Storage } from "./storage.js";

const ALWAYS = (
  "canonical check conditions containers decimals entry errors freeform literals numbers " +
  "read repeats report scan tape write"
).split(" ");

/** What a contract uses. Each key but `engine` is a file of the runtime. */
export type Needs = ReturnType<typeof needsOf>;

export function needsOf(model: Model, types: GoType[]) {
  const operations = operationsOf(model.plan);
  const layouts = types.map(({ layout }) => layout);
  const transition = model.types.some((type) => type.transition !== undefined);
  const mask = model.types.some((type) => type.holdsSensitive || type.redact !== undefined);
  const envelope = model.envelope !== undefined;
  const rules = transition || operations.has("holds") || operations.has("put");
  return {
    datetime: rules || model.plan.matchers.some(({ source }) => source === "date-time"),
    edits: transition || mask || envelope || operations.has("drop"),
    engine: operations.has("engine"),
    envelope,
    integer: layouts.some((layout) => storagesOf(layout).some(holdsWideInteger)),
    mask,
    match: operations.has("runs") || operations.has("automaton"),
    maybe: layouts.some((layout) => "members" in layout && layout.members.some(({ presence }) => presence === "maybe")),
    operators: rules,
    rules,
    sha256: operations.has("sha256"),
    transition,
  };
}

function holdsWideInteger(storage: Storage): boolean {
  return partsOf(storage).some((part) => part.kind === "named" && part.type === undefined);
}

/** The parts of the runtime that are needed, each starting with `preamble` in place of its package clause. */
export function runtimeFiles(needs: Needs, preamble: string): GeneratedFile[] {
  const optional = Object.entries(needs).flatMap(([part, needed]) => (needed && part !== "engine" ? [part] : []));
  return [...ALWAYS, ...optional].map((part) => ({
    path: `runtime_${part}.go`,
    text: readTemplateFile(`go/runtime/${part}.go`).replace(/^package contract/, () => preamble),
  }));
}
