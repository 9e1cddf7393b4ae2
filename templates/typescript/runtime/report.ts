import { type Input, isContainer, type Key, own } from "./json.js";
import type { ContractIssue } from "./result.js";
import { compareText } from "./text.js";

export type Issue = readonly [keyword: string, message: string];

export function defineIssue(...parts: Issue): Issue {
  return parts;
}

/** A place in the value that is being explained. A quiet run has none. */
export interface Report {
  log: Log;
  parent: Report | undefined;
  key: Key;
  /** The key as a JSON Pointer spells it, once an issue has needed that. */
  segment: string | undefined;
  /** Every path from here down comes after the last one that will be reported. */
  beyond: boolean;
}

/** What one reporting run has found. */
export interface Log {
  root: unknown;
  /** Counts the issues that weren't kept, too. */
  failures: number;
  /** The least paths so far, in order. */
  findings: Finding[];
  sealed: Set<unknown> | undefined;
  edits: Edit[];
}

interface Finding {
  trail: Report[];
  issues: Issue[];
}

/** A change to make when the run is over. Without a value, it removes. */
export interface Edit {
  place: Report;
  value: unknown;
}

const MAX_ISSUES = 100;

export function startReport(root: unknown): Report {
  const log = { root, failures: 0, findings: [], sealed: undefined, edits: [] };
  return { log, parent: undefined, key: "", segment: undefined, beyond: false };
}

export function at(report: Report | undefined, key: Key): Report | undefined {
  return report === undefined ? undefined : below(report, key);
}

export function below(parent: Report, key: Key): Report {
  return { log: parent.log, parent, key, segment: undefined, beyond: parent.beyond };
}

/** The places from just below the root down to this one. */
export function trailOf(report: Report): Report[] {
  const trail = [];
  for (let place = report; place.parent !== undefined; place = place.parent) trail.push(place);
  return trail.reverse();
}

/** Gives `true` when the run is quiet, and should stop. Otherwise it records the issue, at `key` if there is one. */
export function fail(report: Report | undefined, issue: Issue, key?: Key): boolean {
  if (report === undefined) return true;
  record(key === undefined ? report : below(report, key), issue);
  return false;
}

/** From now on, the keys inside `value` stay out of paths. */
export function seal(report: Report | undefined, value: unknown): void {
  if (report !== undefined && isContainer(value)) (report.log.sealed ??= new Set()).add(value);
}

function record(report: Report, issue: Issue): void {
  const { log } = report;
  const { findings } = log;
  log.failures++;
  if (report.beyond && log.sealed === undefined) return;
  const trail = visibleTrail(report);
  if (findings.length === MAX_ISSUES && isBeyond(trail, findings[MAX_ISSUES - 1]!.trail)) return;

  let low = 0;
  for (let high = findings.length; low < high;) {
    const middle = (low + high) >> 1;
    const finding = findings[middle]!;
    const order = compareTrails(trail, finding.trail);
    if (order === 0) {
      const known = finding.issues.some((other) => compareIssues(other, issue) === 0);
      if (!known) finding.issues.push(issue);
      return;
    }
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  findings.splice(low, 0, { trail, issues: [issue] });
  if (findings.length > MAX_ISSUES) findings.pop();
}

function visibleTrail(report: Report): Report[] {
  const trail = trailOf(report);
  const { sealed, root } = report.log;
  if (sealed === undefined) return trail;
  let value: Input = root;
  for (let level = 0; level < trail.length && isContainer(value); level++) {
    if (sealed.has(value)) return trail.slice(0, level);
    value = own(value, trail[level]!.key);
  }
  return trail;
}

/** Marks the branch that lost, so that its further issues cost no comparison, however long its keys are. */
function isBeyond(trail: Report[], last: Report[]): boolean {
  const level = sharedLevels(trail, last);
  const branch = trail[level];
  if (branch === undefined) return false;
  const rival = last[level];
  branch.beyond ||= rival === undefined || compareText(segmentOf(branch), spell(last, level)) > 0;
  return branch.beyond || compareTrails(trail, last) > 0;
}

function sharedLevels(a: Report[], b: Report[]): number {
  let level = 0;
  while (level < a.length && level < b.length && a[level]!.key === b[level]!.key) level++;
  return level;
}

/** Orders as the JSON Pointers would, without spelling out the part that they share. */
function compareTrails(a: Report[], b: Report[]): number {
  for (let level = sharedLevels(a, b); level < a.length && level < b.length; level++) {
    if (segmentOf(a[level]!) !== segmentOf(b[level]!)) return compareText(spell(a, level), spell(b, level));
  }
  return a.length - b.length;
}

function spell(trail: Report[], level: number): string {
  return segmentOf(trail[level]!) + (level + 1 < trail.length ? "/" : "");
}

function segmentOf(place: Report): string {
  const { key } = place;
  return (place.segment ??=
    typeof key === "string" && /[~/]/.test(key) ? key.replaceAll("~", "~0").replaceAll("/", "~1") : `${key}`);
}

function compareIssues(a: Issue, b: Issue): number {
  return compareText(a[0], b[0]) || compareText(a[1], b[1]);
}

export function issuesOf(log: Log): ContractIssue[] {
  const listed: ContractIssue[] = [];
  for (const { trail, issues } of log.findings) {
    let path = "";
    for (const place of trail) path += `/${segmentOf(place)}`;
    const wrongType = issues.sort(compareIssues).find(([keyword]) => keyword === "type");
    for (const [keyword, message] of wrongType ? [wrongType] : issues) listed.push({ path, keyword, message });
  }
  return listed.slice(0, MAX_ISSUES);
}
