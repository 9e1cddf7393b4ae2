import { groupBy } from "../../load/maps.js";
import { block, printCase } from "./layout.js";
import { type Scope, usePositions } from "./scope.js";
import { indent, stringLiteral } from "./syntax.js";

export interface KeyCase {
  key: string;
  body: string[];
}

/** A `switch` tries its strings one by one, so past this many the key's length narrows them first. */
const MAX_CASES = 24;

/** Past this many keys of one length, a table turns each key into a number. */
const MAX_CASES_OF_LENGTH = 64;

/** The statements, in a loop over `key` and `member`, that run the body of a member that is present, or else `others`. */
export function printKeySwitch(scope: Scope, cases: KeyCase[], others: string[]): string[] {
  const byText = (group: KeyCase[], exit: string): string[] =>
    group.flatMap(({ key, body }) => printCase([`case ${stringLiteral(key)}`], [...body, exit]));
  const plainSwitch = (selector: string, arms: string[]): string[] =>
    block(`if (member !== undefined) switch (${selector})`, [
      ...arms,
      ...(others.length === 0 ? [] : printCase(["default"], others)),
    ]);

  if (cases.length <= MAX_CASES_OF_LENGTH && cases.every(({ body }) => body.length === 0)) {
    const labels = cases.map(({ key }) => `case ${stringLiteral(key)}`);
    return plainSwitch("key", printCase(labels, ["break;"]));
  }
  if (cases.length <= MAX_CASES) return plainSwitch("key", byText(cases, "break;"));

  const byLength = groupBy(cases, ({ key }) => key.length);
  if ([...byLength.values()].some(({ length }) => length > MAX_CASES_OF_LENGTH)) {
    const keys = cases.map(({ key }) => key);
    const arms = cases.flatMap(({ body }, index) => printCase([`case ${index}`], [...body, "break;"]));
    return plainSwitch(`${usePositions(scope, keys)}.get(key)`, arms);
  }

  const arms = [...byLength]
    .sort(([a], [b]) => a - b)
    .flatMap(([length, group]) => [
      `case ${length}: switch (key) {`,
      ...indent(byText(group, "continue;")),
      "} break;",
    ]);
  return ["if (member === undefined) continue;", ...block("switch (key.length)", arms), ...others];
}
