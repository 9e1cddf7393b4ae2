import type { Schema } from "../../load/schema.js";
import type { Conjunction } from "../conjunction.js";
import { pascal } from "../names.js";
import { STRING_FORMATS } from "../patterns/formats.js";
import type { Matcher } from "../patterns/matcher.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { all, demand } from "../steps.js";
import { issueOf } from "./issues.js";
import { sizeSteps } from "./sizes.js";

export function stringSteps(planner: Planner, { parts }: Conjunction): Step[] {
  return parts.flatMap((part) => [
    ...sizeSteps(part, "length"),
    ...patternSteps(planner, part),
    ...formatSteps(planner, part),
  ]);
}

export function formatMatcher(planner: Planner, format: string): Matcher {
  return planner.matcher(STRING_FORMATS.get(format)!.pattern, `${pascal(format)}Format`, format);
}

function patternSteps(planner: Planner, part: Schema): Step[] {
  if (part.pattern === undefined) return [];
  const matcher = planner.matcher(part.pattern, planner.places.nameOf(part));
  return demand({ op: "matches", matcher }, issueOf(part, "pattern", `must match ${part.pattern}`));
}

function formatSteps(planner: Planner, part: Schema): Step[] {
  const format = part.assertsFormat ? STRING_FORMATS.get(part.format!) : undefined;
  if (format === undefined) return [];
  const test = all([
    format.maxLength === undefined || { op: "compare", measure: "length", relation: "<=", limit: format.maxLength },
    { op: "matches", matcher: formatMatcher(planner, part.format!) },
    format.leapSecondAt === undefined || { op: "leapSecond", offset: format.leapSecondAt },
  ]);
  return demand(test, issueOf(part, "format", `must be ${format.expected}`));
}
