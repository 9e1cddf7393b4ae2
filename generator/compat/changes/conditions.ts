import type { Schema } from "../../load/schema.js";
import { both, type Pair } from "../sides.js";
import type { Covered, Comparison } from "./position.js";
import { conditionText } from "./wording.js";

/** Compares the consequences of the conditions that both editions have. */
export function compareConditions(comparison: Comparison): Covered[] {
  const { classOf, terms } = comparison.reading;
  const covered: Covered[] = [];
  const waiting = comparison.own.new.filter((part) => part.if);
  const sameOutcome = (pair: Pair<Schema>): boolean =>
    (["ifTrue", "ifFalse"] as const).every((keyword) => {
      const outcome = both((side) => pair[side][keyword] && classOf(pair[side][keyword]));
      return outcome.old === outcome.new;
    });

  for (const old of comparison.own.old) {
    const candidates = waiting.filter((part) => old.if && classOf(part.if!) === classOf(old.if));
    const next = candidates.find((part) => sameOutcome({ old, new: part })) ?? candidates[0];
    if (next === undefined) continue;
    waiting.splice(waiting.indexOf(next), 1);
    const hosts = { old, new: next };
    for (const keyword of ["ifTrue", "ifFalse"] as const) {
      comparison.descend({
        inCase: `${keyword === "ifTrue" ? "when" : "unless"} ${conditionText(next.if!)}`,
        own: both((side) => [hosts[side][keyword] ?? []].flat()),
        around: comparison.all,
        enclose(term, { reading, reader }) {
          const condition = reading.accepts([hosts[reader].if!]);
          return terms.and([keyword === "ifTrue" ? condition : terms.not(condition), term]);
        },
      });
    }
    covered.push({ schema: old, keyword: "if" }, { schema: next, keyword: "if" });
  }
  return covered;
}
