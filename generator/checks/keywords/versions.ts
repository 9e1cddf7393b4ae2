import type { Settings } from "../../load/contract.js";
import { pointerOf } from "../../load/json.js";
import { compareVersions, listedVersions } from "../../load/version.js";
import type { Conjunction } from "../conjunction.js";
import type { Check, Issue, Step, Test } from "../plan.js";
import type { Planner } from "../planning.js";
import { fail, when } from "../steps.js";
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

/** Whether the objects of a conjunction may state a version of their own. */
export function statesVersion({ contract: { settings } }: Planner, { parts }: Conjunction): boolean {
  return (
    settings.envelope?.policy === "strict" &&
    parts.some(({ properties }) => properties?.has(settings.envelope!.versionField))
  );
}

/** Runs `body` on the current value, an object, under the version that it states, or else under its container's. */
export function underOwnVersion({ contract: { settings } }: Planner, body: Check): Step[] {
  const key = settings.envelope!.versionField;
  const versions = strictVersions(settings);
  const at = pointerOf([key]);
  const inherited: Step[] = [{ op: "call", check: body }];
  const tooNew = fail(
    { keyword: "x-since", message: "must not be newer than the version of the document that holds it" },
    at,
  );
  const cases = versions.map((text, version) => ({
    values: [text],
    steps: when(
      version === 0 || { op: "version", atLeast: version },
      [{ op: "call", check: body, version }],
      [...tooNew, ...inherited],
    ),
  }));
  const otherwise = [...fail({ keyword: "enum", message: describeValues(versions) }, at), ...inherited];
  return [{ op: "switch", key, cases, otherwise, absent: inherited }];
}
