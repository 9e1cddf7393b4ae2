import { tokenise } from "../../checks/rules/tokens.js";
import { within } from "../../load/fault.js";
import { canonical } from "../../load/json.js";
import { type Effect, type Guard, type Lifecycle, type Edge, covers, edgesOf } from "../../load/schema.js";
import { flatten } from "../../load/subschemas.js";
import { fingerprintOf } from "../fingerprint.js";
import type { TypePair } from "../pairing.js";
import type { Verdict } from "../report.js";
import { both } from "../sides.js";
import type { Finding } from "./finding.js";
import { quoted } from "./wording.js";

/** No document shows these changes, so they are judged by what they are. Guards and effects are compared as text, guards without their spacing. */
export function compareLifecycles(type: TypePair): Finding[] {
  const lifecycles = both((side) => type[side].transition?.lifecycle);
  const host = flatten(type.new.schemas).find(({ lifecycle }) => lifecycle);
  const place = host ? within(host.place, "x-lifecycle") : type.new.schemas[0]!.place;
  const findings: Finding[] = [];
  const report = (kind: string, outcome: Verdict | "weaker", message: string, detail?: string): void => {
    const weakens = outcome === "weaker";
    const path = [(lifecycles.new ?? lifecycles.old)!.field];
    findings.push({ kind, path, message, detail, place, atBest: weakens ? "unproven" : outcome, weakens });
  };

  if (lifecycles.old && lifecycles.new && lifecycles.old.field !== lifecycles.new.field) {
    report("state-field", "breaking", `the lifecycle's state moved here from ${quoted(lifecycles.old.field)}`);
  }
  const edges = both((side) => edgesByText(lifecycles[side]));
  for (const text of edges.old.keys()) {
    if (!edges.new.has(text)) report("transition-removed", "breaking", `the transition ${text} was removed`);
  }
  for (const text of edges.new.keys()) {
    if (!edges.old.has(text))
      report("transition-added", lifecycles.old ? "weaker" : "compatible", `new transition ${text}`);
  }

  const kept = [...edges.old].filter(([text]) => edges.new.has(text));
  if (kept.length > 0 && !type.old.transition!.context && type.new.transition!.context) {
    const detail = fingerprintOf(type.new.transition!.context.schemas);
    report("context-added", "unproven", "the transitions now need a context", detail);
  }
  const guards = both((side) => lifecycles[side]?.guards ?? []);
  const unguardedBy = (others: Guard[], guard: Guard): string[] =>
    kept.flatMap(([text, edge]) => (covers(guard, edge) && !others.some((other) => covers(other, edge)) ? [text] : []));
  const alike = (guard: Guard, others: Guard[]): Guard[] =>
    others.filter((other) => tokensOf(other) === tokensOf(guard));
  const rewritten = (guard: Guard, others: Guard[]): Guard[] =>
    others.filter((other) => other.id === guard.id && tokensOf(other) !== tokensOf(guard));
  for (const guard of guards.new) {
    const guarded = unguardedBy(alike(guard, guards.old), guard);
    if (guarded.length === 0) continue;
    const [where, detail] = [`on ${listed(guarded)}`, `${testOf(guard)} ${guarded}`];
    if (rewritten(guard, guards.old).length === 0)
      report("guard", "unproven", `new guard ${quoted(guard.id)} ${where}`, detail);
    else report("guard", "weaker", `the guard ${quoted(guard.id)} changed ${where}`, detail);
  }
  for (const guard of guards.old) {
    // A rewritten guard is reported above, unless it took the test of another that was there already.
    const heirs = rewritten(guard, guards.new).filter((heir) => alike(heir, guards.old).length === 0);
    const freed = unguardedBy([...alike(guard, guards.new), ...heirs], guard);
    const message = `the guard ${quoted(guard.id)} no longer applies to ${listed(freed)}`;
    if (freed.length > 0) report("guard-removed", "weaker", message, `${testOf(guard)} ${freed}`);
  }

  const effects = both((side) => kept.map(([, edge]) => effectsOn(lifecycles[side]!.effects, edge)));
  const affected = kept.flatMap(([text], index) => (effects.old[index] === effects.new[index] ? [] : [text]));
  if (affected.length > 0) {
    const detail = [effects.old, effects.new].map((texts) => texts.toSorted()).join("\n");
    report("effects", "unproven", `the effects of ${listed(affected)} changed`, detail);
  }
  return findings;
}

function edgesByText(lifecycle: Lifecycle | undefined): Map<string, Edge> {
  const textOf = ([from, to]: Edge): string => `from ${quoted(from)} to ${quoted(to)}`;
  const edges = (lifecycle ? edgesOf(lifecycle) : []).map((edge) => [textOf(edge), edge] as const);
  return new Map(edges.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function testOf({ rule, when }: Guard): string {
  return when === undefined ? rule : `${rule} when ${when}`;
}

/** Equal for guards whose tests differ only in their spacing. */
function tokensOf(guard: Guard): string {
  return JSON.stringify(tokenise(testOf(guard)).map(({ text }) => text));
}

function effectsOn(effects: Effect[], edge: Edge): string {
  const applying = effects.filter((effect) => covers(effect, edge));
  return canonical(applying.map(({ when = "true", remove = [], set = {} }) => [when, remove.toSorted(), set]));
}

function listed(edges: string[]): string {
  return edges.length === 1 ? `the transition ${edges[0]}` : `${edges.length} transitions`;
}
