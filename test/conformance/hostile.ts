import { spawnSync } from "node:child_process";
import { requestFor, withBuilds } from "../../generator/verify/build/index.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { compare } from "../../generator/verify/compare.js";
import { framed, type Driver, type DriverRequest } from "../../generator/verify/driver.js";
import { hostileCase } from "../support/hostile.js";
import { failuresOf, type Part } from "./part.js";

const MAX_SECONDS = 5;
const MAX_MEGABYTES = 1000;

/** Each input gets a process of its own, from a release build. One that is valid is also encoded and parsed again. */
export const hostile: Part = ({ languages, seed }) => {
  const { subjects, findings: refused } = caseSubjects([hostileCase()], { samples: 0, seed });
  return withBuilds(subjects, { languages, release: true }, async (builds) => {
    const { findings } = await compare(subjects, builds);
    const failures = failuresOf([...refused, ...builds.flatMap((built) => built.findings), ...findings]);
    if (failures.length > 0) return { lines: [], failures };
    const subject = subjects[0]!;
    const lines = [...subject.trials()].map((trial) => {
      const costs = builds.map(({ language, linked }) => {
        const { unit, driver } = linked.get(subject)!;
        const { seconds, megabytes } = measure(driver, requestFor(unit, { subject, trial }));
        const cost = `${language} ${seconds.toFixed(2)} s, ${Math.ceil(megabytes)} MB`;
        if (!(seconds <= MAX_SECONDS && megabytes <= MAX_MEGABYTES))
          failures.push(`Over the cap on ${trial.origin}: ${cost}`);
        return cost;
      });
      return `${trial.origin}: ${costs.join("; ")}`;
    });
    return { lines, failures };
  });
};

/** Processor time, which other load on the machine leaves alone, and peak resident memory. It needs GNU time. */
function measure(driver: Driver, request: DriverRequest): { seconds: number; megabytes: number } {
  const input = Buffer.concat(framed(request));
  const { error, status, stderr } = spawnSync("time", ["--format=%U %S %M", ...driver], {
    input,
    stdio: ["pipe", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`Can't measure with GNU time: ${error?.message ?? stderr}`);
  const [user, system, kibibytes] = String(stderr).trim().split(" ").map(Number);
  return { seconds: user! + system!, megabytes: (kibibytes! * 1024) / 1e6 };
}
