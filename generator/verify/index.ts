import { mapContracts } from "../contracts.js";
import { withBuilds, type BuildOptions } from "./build/index.js";
import { readCases } from "./case-files.js";
import { caseSubjects } from "./cases.js";
import { compare, type Tally } from "./compare.js";
import { contractSubject } from "./contracts.js";
import type { Finding } from "./finding.js";
import type { Sampling } from "./samples.js";
import { LANGUAGES, type Language, type Subject } from "./trial.js";

export interface VerifyOptions extends Omit<BuildOptions, "languages"> {
  /** By default TypeScript, Rust and Go, and Python too if a contract has that output. */
  languages?: readonly Language[];
  onProgress?(message: string): void;
}

export interface Report extends Tally {
  ok: boolean;
  languages: Language[];
  /** How many contracts, or cases, were built. */
  contracts: number;
  /** The build's folder, if it was kept. */
  kept?: string;
}

/** Tries the contracts at a path on their fixtures, their examples and samples. */
export function verifyContracts(path: string, options: VerifyOptions & Sampling): Promise<Report> {
  const subjects = mapContracts(path, (contract) => contractSubject(contract, options));
  return verify(subjects, options);
}

/** Runs a case file, or a folder of them. */
export function verifyCases(path: string, options: VerifyOptions & Sampling): Promise<Report> {
  const { subjects, findings } = caseSubjects(readCases(path), options);
  return verify(subjects, options, findings);
}

export function verify(subjects: Subject[], options: VerifyOptions, earlier: Finding[] = []): Promise<Report> {
  const { languages = languagesFor(subjects), keep, onProgress } = options;
  onProgress?.(`Building ${languages.join(", ")}`);
  return withBuilds(subjects, { ...options, languages }, async (builds, dir) => {
    const tally = await compare(subjects, builds, onProgress);
    const findings = [...earlier, ...builds.flatMap((built) => built.findings), ...tally.findings];
    return {
      ok: findings.length === 0,
      languages: [...languages],
      contracts: subjects.length,
      ...tally,
      findings,
      ...(keep !== undefined && { kept: dir }),
    };
  });
}

export function languagesFor(subjects: Subject[]): Language[] {
  const targets = subjects.flatMap(({ contract }) => contract.settings.outputs.map(({ target }) => target));
  return LANGUAGES.filter((language) => language !== "python" || targets.includes(language));
}
