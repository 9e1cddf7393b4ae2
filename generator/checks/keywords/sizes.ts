import type { Schema } from "../../load/schema.js";
import type { Step } from "../plan.js";
import { demand } from "../steps.js";
import { counted, issueOf } from "./issues.js";

const SIZES = {
  length: ["minLength", "maxLength", "character"],
  items: ["minItems", "maxItems", "item"],
  members: ["minProperties", "maxProperties", "key"],
} as const;

export function sizeSteps(part: Schema, measure: keyof typeof SIZES): Step[] {
  const [min, max, noun] = SIZES[measure];
  const bound = (keyword: typeof min | typeof max, relation: ">=" | "<=", words: string): Step[] => {
    const limit = part[keyword];
    if (limit === undefined || (limit === 0 && relation === ">=")) return [];
    return demand(
      { op: "compare", measure, relation, limit },
      issueOf(part, keyword, `must have ${words} ${counted(limit, noun)}`),
    );
  };
  return [...bound(min, ">=", "at least"), ...bound(max, "<=", "at most")];
}
