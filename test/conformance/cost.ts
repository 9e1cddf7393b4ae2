import { createRandom } from "../../generator/samples/random.js";
import { requestFor, withBuilds } from "../../generator/verify/build/index.js";
import type { Case } from "../../generator/verify/case-files.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { framed, type Driver, type DriverRequest } from "../../generator/verify/driver.js";
import type { Language, Subject, Trial } from "../../generator/verify/trial.js";
import { hostileCase } from "../support/hostile.js";
import { failuresOf, type Part, type PartResult } from "./part.js";
import { stressCase } from "./stress.js";
import { usageOf } from "./usage.js";

const MAX_SECONDS: Record<Language, number> = { typescript: 5, rust: 5, go: 5, python: 30 };
const MAX_MEGABYTES = 1000;
const STRESS_SCHEMAS = 8;

interface Cost {
  build: string;
  seconds: number;
  megabytes: number;
  /** `valid`, or the code and each issue's path and keyword. */
  verdict: string;
}

/** Inputs that were made to be costly, each with its expected verdict. */
export const hostile: Part = async ({ languages }) => {
  const { measured, failures } = await measureCases([hostileCase(true)], languages);
  for (const { trial, costs } of measured) {
    const { valid, code, issues = [] } = trial.expected!;
    const expected = valid ? "valid" : verdictOf({ code, issues });
    const wrong = costs.find(({ verdict }) => verdict !== expected);
    if (wrong !== undefined) failures.push(`${wrong.build} on ${trial.origin}: ${wrong.verdict.slice(0, 200)}`);
  }
  return { lines: measured.map(({ trial, costs }) => `${trial.origin}: ${costs.map(describe).join("; ")}`), failures };
};

/** Seeded schemas, with wide, deep and repeated values that fill a message. */
export const stress: Part = async ({ languages, seed }): Promise<PartResult> => {
  const random = createRandom(seed);
  const cases = Array.from({ length: STRESS_SCHEMAS }, (_, index) => stressCase(random, index));
  const { measured, failures } = await measureCases(cases, languages);
  for (const { trial, costs } of measured) {
    if (new Set(costs.map(({ verdict }) => verdict)).size > 1) failures.push(`No agreement on ${trial.origin}`);
  }
  const costs = measured.flatMap((each) => each.costs);
  const outcomes = measured.map((each) => each.costs[0]!.verdict.split(" ")[0]);
  const worst = [...new Set(costs.map(({ build }) => build))].map((build) => {
    const own = costs.filter((cost) => cost.build === build);
    const most = (measure: "seconds" | "megabytes") => Math.max(...own.map((cost) => cost[measure]));
    return describe({ build, seconds: most("seconds"), megabytes: most("megabytes") });
  });
  const counts = [...new Set(outcomes)].map((code) => `${outcomes.filter((each) => each === code).length} ${code}`);
  return { lines: [`${measured.length} messages: ${counts.join(", ")}`, `At most: ${worst.join("; ")}`], failures };
};

function describe({ build, seconds, megabytes }: Omit<Cost, "verdict">): string {
  return `${build} ${seconds.toFixed(2)} s, ${Math.ceil(megabytes)} MB`;
}

/** Each input is parsed once, by a process of its own. Rust is also built without optimisation. */
async function measureCases(cases: Case[], languages: Language[]) {
  const { subjects, findings } = caseSubjects(cases, { samples: 0, seed: 1 });
  const failures = failuresOf(findings);
  const measured = subjects.flatMap((subject) =>
    [...subject.trials()].map((trial): { subject: Subject; trial: Trial; costs: Cost[] } => ({
      subject,
      trial,
      costs: [],
    })),
  );
  for (const release of [true, false]) {
    const built = languages.filter((language) => release || language === "rust");
    await withBuilds(subjects, { languages: built, release }, async (builds) => {
      failures.push(...failuresOf(builds.flatMap((each) => each.findings)));
      for (const { subject, trial, costs } of measured) {
        for (const { language, linked } of builds.filter((each) => each.linked.has(subject))) {
          const { unit, driver } = linked.get(subject)!;
          const request = requestFor(unit, { subject, trial: { ...trial, operation: "read" } });
          const cost = { build: release ? language : `${language} (debug)`, ...measure(driver, request) };
          costs.push(cost);
          if (cost.verdict.startsWith("crashed")) failures.push(`${cost.build} on ${trial.origin}: ${cost.verdict}`);
          if (!(cost.seconds <= MAX_SECONDS[language] && cost.megabytes <= MAX_MEGABYTES))
            failures.push(`Over the cap on ${trial.origin}: ${describe(cost)}`);
        }
      }
    });
  }
  return { measured, failures };
}

function measure(driver: Driver, request: DriverRequest): Omit<Cost, "build"> {
  const input = Buffer.concat(framed(request));
  const { status, stdout, stderr, seconds, megabytes } = usageOf(["timeout", "60", ...driver], { input });
  return { seconds, megabytes, verdict: status === 0 ? verdictOf(JSON.parse(stdout)) : `crashed: ${stderr}` };
}

interface Reply {
  encoded?: string;
  code?: string;
  issues?: { path: string; keyword: string }[];
  broken?: string;
}

function verdictOf(reply: Reply): string {
  if (reply.broken !== undefined) return `crashed: ${reply.broken}`;
  if (reply.encoded !== undefined) return "valid";
  return [reply.code, ...(reply.issues ?? []).map(({ path, keyword }) => `${path}:${keyword}`)].join(" ");
}
