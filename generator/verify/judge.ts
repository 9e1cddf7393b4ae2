import { readJson } from "../evaluate/index.js";
import { canonical, withoutBigints } from "../load/json.js";
import { groupBy } from "../load/maps.js";
import { ajvObjection } from "./outside.js";
import type { Problem } from "./finding.js";
import type { Expectation, Job, Outcome, Outcomes, Trial } from "./trial.js";

export interface Judgement {
  problem?: Problem;
  /** Whether Ajv had an opinion. */
  askedAjv: boolean;
}

export function judge(job: Job, outcomes: Outcomes): Judgement {
  const { trial } = job;
  const problem =
    disagreement(trial, outcomes) ??
    (trial.expected && unexpected(trial.expected, outcomes.evaluator)) ??
    changed(trial, outcomes.evaluator);
  // Ajv is asked only about an input that has no expected verdict of its own.
  if (problem !== undefined || trial.expected !== undefined || trial.operation !== "parse") {
    return { problem, askedAjv: false };
  }
  const valid = "encoded" in outcomes.evaluator;
  const objects = ajvObjection(job, outcomes.evaluator);
  return {
    problem: objects ? { kind: "ajv", reason: `Ajv finds it ${valid ? "invalid" : "valid"}` } : undefined,
    askedAjv: objects !== undefined,
  };
}

function disagreement(trial: Trial, outcomes: Outcomes): Problem | undefined {
  const entries = Object.entries(outcomes);
  const broken = entries.filter(([, outcome]) => "broken" in outcome).map(([name]) => name);
  if (broken.length > 0) return { kind: "broken", reason: `it breaks ${broken.join(", ")}` };
  const results = entries.map(([name, outcome]): Opinion => [name, comparable(trial, outcome)]);
  // TypeScript's values have no variants.
  const variants = entries
    .filter(([name]) => name !== "typescript")
    .map(([name, outcome]): Opinion => [name, canonical(("variants" in outcome && outcome.variants) || {})]);
  return split(results, "") ?? split(variants, ", on the variants");
}

type Opinion = [name: string, text: string];

function split(opinions: Opinion[], subject: string): Problem | undefined {
  const camps = groupBy(opinions, ([, text]) => text);
  if (camps.size === 1) return undefined;
  const reason = [...camps.values()].map((camp) => camp.map(([name]) => name).join(", ")).join(" against ");
  return { kind: "disagreement", reason: reason + subject };
}

/** Equal for outcomes that agree. Each language words `invalid_json`, and writes a redacted value, in its own way. */
function comparable({ operation }: Trial, outcome: Outcome): string {
  if ("encoded" in outcome) {
    const redacted = operation === "redact" ? readJson(outcome.encoded, Infinity) : undefined;
    return `+${redacted?.ok ? canonical(redacted.value) : outcome.encoded}`;
  }
  if ("broken" in outcome) return outcome.broken;
  const { code, issues } = outcome;
  return JSON.stringify([code, issues.map((at) => [at.path, at.keyword, code === "invalid_json" ? "" : at.message])]);
}

function unexpected(expected: Expectation, outcome: Outcome): Problem | undefined {
  const wanted = (what: string): Problem => ({ kind: "unexpected", reason: `expected ${what}` });
  if (expected.valid !== "encoded" in outcome) return wanted(expected.valid ? "valid" : "invalid");
  if ("encoded" in outcome && expected.encoded !== undefined && expected.encoded !== outcome.encoded) {
    return wanted(`the output ${expected.encoded}`);
  }
  const missing = expected.variants?.find((variant) => "encoded" in outcome && !outcome.variants?.[variant]);
  if (missing !== undefined) return wanted(`the variant ${missing}`);
  if (!("code" in outcome)) return undefined;
  if (expected.code !== undefined && expected.code !== outcome.code) return wanted(`the code ${expected.code}`);
  const { issues } = expected;
  if (issues === undefined) return undefined;
  const same =
    issues.length === outcome.issues.length &&
    outcome.issues.every(({ path, keyword, message }, index) => {
      const issue = issues[index]!;
      return issue.path === path && issue.keyword === keyword && (issue.message ?? message) === message;
    });
  return same ? undefined : wanted(`the issues ${JSON.stringify(issues)}`);
}

function changed({ operation, input, type, expected }: Trial, outcome: Outcome): Problem | undefined {
  if (operation !== "parse" || !("encoded" in outcome) || expected?.encoded !== undefined) return undefined;
  const before = readJson(input, Infinity);
  if (before.ok && canonical(before.value) === outcome.encoded) return undefined;
  // A `number` field rounds a wide integer, and that is the only change allowed.
  const after = readJson(outcome.encoded, Infinity);
  const mayRound = type.entry.round !== undefined && before.ok && after.ok;
  if (mayRound && canonical(withoutBigints(before.value)) === canonical(withoutBigints(after.value))) return undefined;
  return { kind: "changed", reason: "the output is not the canonical text of the input" };
}
