import { canonical } from "./canonical.js";
import { applyEdits } from "./edits.js";
import { type Conversions, type Entry, jsonOf, parse } from "./entry.js";
import { copy, type Input } from "./json.js";
import { metered } from "./limits.js";
import { issuesOf } from "./report.js";
import { type ContractResult, refusal } from "./result.js";
import { type Check, explain, firstFailure } from "./run.js";

export interface Lifecycle {
  entry: Entry;
  context: Entry | undefined;
  /** If the state is not held as plain text. */
  state?: Conversions;
  refuse: Check;
  effects: Check;
}

/** The arguments of the transition in progress, for its expressions. */
export const asked: { to: Input; context: Input } = { to: undefined, context: undefined };

export function transition<T>(lifecycle: Lifecycle, value: unknown, to: unknown, context?: unknown): ContractResult<T> {
  const current = jsonOf(lifecycle.entry, value);
  if (current.ok === false) return current;
  const given = lifecycle.context === undefined ? undefined : jsonOf(lifecycle.context, context);
  if (given !== undefined && given.ok === false) return given;

  const json = copy(current.value);
  const { limits } = lifecycle.entry;
  asked.to = lifecycle.state === undefined ? to : lifecycle.state.toJson(to).value;
  asked.context = given?.value;
  try {
    const failure = metered(limits, () => firstFailure([["transition_refused", lifecycle.refuse]], json));
    if (failure !== undefined) return failure;
    const log = metered(limits, () => explain(lifecycle.effects, json));
    if ("error" in log) return log;
    if (log.failures > 0) return refusal("transition_refused", issuesOf(log));
    return parse(lifecycle.entry, canonical(applyEdits(json, log.edits)));
  } finally {
    asked.to = asked.context = undefined;
  }
}
