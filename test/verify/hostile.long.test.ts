import { expect, test } from "vitest";
import { withBuilds } from "../../generator/verify/build/index.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { compare } from "../../generator/verify/compare.js";
import { hostileCase } from "../support/hostile.js";
import { languages } from "../support/toolchains.js";

test(`${languages.join(", ")} and the evaluator give each input of a hostile size its verdict`, async () => {
  const hostile = hostileCase();
  const { subjects, findings } = caseSubjects([hostile], { samples: 0, seed: 1 });
  expect(findings).toEqual([]);
  const tally = await withBuilds(subjects, { languages }, (builds) => {
    expect(builds.flatMap((build) => build.findings)).toEqual([]);
    return compare(subjects, builds);
  });
  expect(tally.findings.slice(0, 3)).toEqual([]);
  expect(tally.inputs).toBe(hostile.tests.length);
});
