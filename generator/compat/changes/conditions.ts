import { both, SIDES } from "../sides.js";
import { createMatching } from "./matching.js";
import type { Covered, Comparison } from "./position.js";
import { conditionText } from "./wording.js";

/** Compares the consequences of the conditions that both editions have. */
export function compareConditions(comparison: Comparison): Covered[] {
  const { classOf, terms } = comparison.reading;
  const { pairs, joinBy } = createMatching(both((side) => comparison.own[side].filter((part) => part.if)));
  joinBy((part) => String([part.if, part.ifTrue, part.ifFalse].map((schema) => schema && classOf(schema))));
  joinBy((part) => classOf(part.if!));
  for (const hosts of pairs) {
    for (const keyword of ["ifTrue", "ifFalse"] as const) {
      comparison.descend({
        inCase: `${keyword === "ifTrue" ? "when" : "unless"} ${conditionText(hosts.new.if!)}`,
        own: both((side) => [hosts[side][keyword] ?? []].flat()),
        around: comparison.all,
        enclose(term, { reading, reader }) {
          const condition = reading.accepts([hosts[reader].if!]);
          return terms.and([keyword === "ifTrue" ? condition : terms.not(condition), term]);
        },
      });
    }
  }
  return pairs.flatMap((hosts) => SIDES.map((side) => ({ owner: hosts[side], keyword: "if" })));
}
