import type { Contract, Settings } from "../../load/contract.js";
import { reaching } from "../../load/graph.js";
import { pointerOf } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { subschemas } from "../../load/subschemas.js";
import { compareVersions, listedVersions } from "../../load/version.js";
import type { Conjunction } from "../conjunction.js";
import { kindsOf, memberOf } from "../inference.js";
import type { Check, Issue, Step, Test } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, call, fail, firstOf, when } from "../steps.js";
import { describeValues } from "./issues.js";

/** Under the `strict` policy, the listed versions. The plan knows a version by its place among them. */
export function strictVersions(settings: Settings): string[] {
  return settings.envelope?.policy === "strict" ? listedVersions(settings) : [];
}

/** What `x-since` asks of the version in force, if anything. */
export function versionGate(
  { contract }: Planner,
  marked: { since?: string }[],
  subject = "",
): { test: Test; issue: Issue } | undefined {
  if (contract.settings.envelope?.policy !== "strict") return undefined;
  const since = marked
    .flatMap((mark) => mark.since ?? [])
    .sort(compareVersions)
    .at(-1);
  if (since === undefined) return undefined;
  const atLeast = strictVersions(contract.settings).filter((version) => compareVersions(version, since) < 0).length;
  if (atLeast === 0) return undefined;
  const message = `${subject} was added in version ${since}, after the one that the message declares`.trim();
  return { test: { op: "version", atLeast }, issue: { keyword: "x-since", message } };
}

const versioned = new WeakMap<Contract, Set<Schema>>();

/** The schemas whose verdict can depend on the version in force. */
function versionedIn(contract: Contract): Set<Schema> {
  const isMarked = ({ since, values }: Schema): boolean =>
    since !== undefined || [...(values?.values() ?? [])].some((note) => note.since !== undefined);
  return remember(versioned, contract, () => reaching(contract.schemas, subschemas, contract.schemas.filter(isMarked)));
}

/**
 * For a value that none of a union's branches takes: the `x-since` issues of the first that would take it under the latest
 * version, or else `otherwise`.
 */
export function tooNewSteps(planner: Planner, branches: Conjunction[], otherwise: Step[]): Step[] {
  const version = strictVersions(planner.contract.settings).length - 1;
  if (version < 1) return otherwise;
  const dependent = branches.filter(({ roots }) => versionedIn(planner.contract).has(roots[0]!));
  const arms = dependent.map((branch): [Condition, Step[]] => {
    const routine = (suffix: string, steps: () => Step[]): Check =>
      planner.variation(`${suffix} ${branch.roots[0]!.id}`, branch, (name) => name + suffix, 4, steps);
    const check = routine("InForce", () => planner.apply(branch, false));
    return [{ op: "passes", check: routine("Latest", () => call(check, version)) }, call(check)];
  });
  return firstOf(arms, otherwise);
}

/** Whether the objects of a conjunction may state a version of their own. */
export function statesVersion({ contract: { settings } }: Planner, conjunction: Conjunction): boolean {
  return settings.envelope?.policy === "strict" && declaresVersion(conjunction, settings.envelope.versionField);
}

/** A number under the version field's name, say, is the author's own business. */
export function declaresVersion(conjunction: Conjunction, key: string): boolean {
  return (
    conjunction.parts.some(({ properties }) => properties?.has(key)) &&
    kindsOf(memberOf(conjunction, key)).includes("string")
  );
}

/** Runs `body` on the current value, an object, under the version that it states, or else under its container's. */
export function underOwnVersion({ contract: { settings } }: Planner, body: Check): Step[] {
  const key = settings.envelope!.versionField;
  const versions = strictVersions(settings);
  const at = pointerOf([key]);
  const inherited = call(body);
  const tooNew = fail(
    { keyword: "x-since", message: "must not be newer than the version of the document that holds it" },
    at,
  );
  const cases = versions.map((text, version) => ({
    values: [text],
    steps: when(version === 0 || { op: "version", atLeast: version }, call(body, version), [...tooNew, ...inherited]),
  }));
  const otherwise = [...fail({ keyword: "enum", message: describeValues(versions) }, at), ...inherited];
  return [{ op: "switch", key, cases, otherwise, absent: inherited }];
}
