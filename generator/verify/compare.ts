import { isUtf8 } from "node:buffer";
import { batchesOf } from "../documents/batches.js";
import { runJobs, type Build } from "./build/index.js";
import type { Finding, Problem, TrialFinding } from "./finding.js";
import { evaluateJob } from "./in-process.js";
import { judge } from "./judge.js";
import { shrink } from "./shrink.js";
import type { Job, Outcomes, Subject } from "./trial.js";

export interface Tally {
  /** Inputs parsed, each by every language. Those also migrated or redacted count once. */
  inputs: number;
  accepted: number;
  /** Inputs on which Ajv had an opinion. */
  checkedByAjv: number;
  /** Transitions tried, and how many of them were made. */
  transitions: { tried: number; made: number };
  findings: Finding[];
}

const BYTES_PER_ROUND = 32 << 20;
/** What a small input counts as, which keeps a round to 10,000 jobs. */
const MIN_JOB_BYTES = BYTES_PER_ROUND / 10_000;
/** Shrinking takes up to a few seconds. It is done for the first finding of a kind in each subject, up to this many. */
const MAX_SHRUNK = 8;

/** Compares what the languages, the evaluator and Ajv make of the subjects' trials. */
export async function compare(
  subjects: Subject[],
  builds: Build[],
  onProgress?: (message: string) => void,
): Promise<Tally> {
  const tally: Tally = { inputs: 0, accepted: 0, checkedByAjv: 0, transitions: { tried: 0, made: 0 }, findings: [] };
  const shrunk = new Set<string>();
  const sizeOf = ({ trial }: Job): number => Math.max(trial.input.length, MIN_JOB_BYTES);
  for (const jobs of batchesOf(jobsOf(subjects), BYTES_PER_ROUND, sizeOf)) {
    for (const [index, outcomes] of (await outcomesOf(jobs, builds)).entries()) {
      const job = jobs[index]!;
      const { problem, askedAjv } = judge(job, outcomes);
      if (job.trial.operation === "parse") {
        tally.inputs++;
        tally.accepted += Number("encoded" in outcomes.evaluator);
        tally.checkedByAjv += Number(askedAjv);
      } else if (job.trial.operation === "transition") {
        tally.transitions.tried++;
        tally.transitions.made += Number("encoded" in outcomes.evaluator);
      }
      if (problem === undefined) continue;
      const key = `${problem.kind} ${job.subject.label}`;
      // An expected verdict holds for one input only, and a cut would run the lines of a transition together.
      const isShrinkable = problem.kind !== "unexpected" && job.trial.operation !== "transition";
      const shrinks = isShrinkable && !shrunk.has(key) && shrunk.size < MAX_SHRUNK;
      if (shrinks) shrunk.add(key);
      const finding = findingOf(job, outcomes, problem);
      tally.findings.push(shrinks ? await shrinkFinding(job, finding, builds) : finding);
    }
    onProgress?.(`Compared ${tally.inputs} inputs`);
  }
  return tally;
}

function* jobsOf(subjects: Subject[]): Generator<Job> {
  for (const subject of subjects) for (const trial of subject.trials()) yield { subject, trial };
}

async function outcomesOf(jobs: Job[], builds: Build[]): Promise<Outcomes[]> {
  const answers = await Promise.all(builds.map((built) => runJobs(built, jobs)));
  return jobs.map((job) => {
    const outcomes: Outcomes = { evaluator: evaluateJob(job) };
    for (const [index, { language }] of builds.entries()) {
      const outcome = answers[index]!.get(job);
      if (outcome !== undefined) outcomes[language] = outcome;
    }
    return outcomes;
  });
}

async function shrinkFinding({ subject, trial }: Job, original: TrialFinding, builds: Build[]): Promise<TrialFinding> {
  let smallest = original;
  await shrink(trial.input, async (candidates) => {
    const jobs = candidates.map((input) => ({ subject, trial: { ...trial, input, expected: undefined } }));
    return (await outcomesOf(jobs, builds)).findIndex((outcomes, index) => {
      const { problem } = judge(jobs[index]!, outcomes);
      if (problem?.kind !== original.kind || problem.reason !== original.reason) return false;
      smallest = { ...findingOf(jobs[index]!, outcomes, problem), shrunkFrom: trial.input.length };
      return true;
    });
  });
  return smallest;
}

function findingOf({ subject, trial }: Job, outcomes: Outcomes, problem: Problem): TrialFinding {
  const bytes = Buffer.from(trial.input);
  return {
    ...problem,
    subject: subject.label,
    origin: trial.origin,
    type: trial.type.name,
    operation: trial.operation,
    input: isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString("base64") },
    outcomes,
  };
}
