import type { Schema } from "../../load/schema.js";
import { both, type Pair } from "../sides.js";
import type { Covered, Site } from "./position.js";
import { conditionText } from "./wording.js";

/** Compares the consequences of the conditions that both editions have. */
export function compareConditions(site: Site): Covered[] {
  const { likeness, terms } = site.reading;
  const covered: Covered[] = [];
  const waiting = site.own.new.filter((part) => part.if);
  const sameOutcome = (pair: Pair<Schema>): boolean =>
    (["ifTrue", "ifFalse"] as const).every((keyword) => {
      const outcome = both((side) => pair[side][keyword] && likeness(pair[side][keyword]));
      return outcome.old === outcome.new;
    });

  for (const old of site.own.old) {
    const candidates = waiting.filter((part) => old.if && likeness(part.if!) === likeness(old.if));
    const next = candidates.find((part) => sameOutcome({ old, new: part })) ?? candidates[0];
    if (next === undefined) continue;
    waiting.splice(waiting.indexOf(next), 1);
    const hosts = { old, new: next };
    for (const keyword of ["ifTrue", "ifFalse"] as const) {
      site.descend({
        inCase: `${keyword === "ifTrue" ? "when" : "unless"} ${conditionText(next.if!)}`,
        own: both((side) => [hosts[side][keyword] ?? []].flat()),
        around: site.all,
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
