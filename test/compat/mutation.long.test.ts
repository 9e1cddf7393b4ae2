import { expect, test } from "vitest";
import { tryMutation } from "./mutation.js";

test("no sample contradicts a compatible verdict on a mutated schema", () => {
  const trials = Array.from({ length: 60 }, (_, seed) => tryMutation(seed));
  const verdicts = trials.flatMap((trial) => trial.verdicts);
  const share = (wanted: string): number => verdicts.filter((verdict) => verdict === wanted).length / verdicts.length;

  expect(trials.flatMap(({ contradictions }) => contradictions)).toEqual([]);
  expect(trials.reduce((sum, { tested }) => sum + tested, 0)).toBeGreaterThan(1500);
  expect(share("breaking")).toBeGreaterThan(0.05);
  expect(share("unproven")).toBeLessThan(0.03);
});
