import { isContainer, type Key, own } from "./json.js";
import type { ContractIssue } from "./result.js";
import { compareText, countBytes } from "./text.js";

/** A keyword and its message. */
export type Issue = `${string}: ${string}`;

/** Where a check's value is. A quiet run knows only its depth. */
export type Place = Report | number;

/** A place in the value that is being explained. */
export interface Report {
  log: Log;
  parent: Report | undefined;
  key: Key;
  /** The key as a JSON Pointer spells it, once an issue has needed that. */
  segment: string | undefined;
  prefix: string | undefined;
  /** Every path from here down comes after the last one that will be reported. */
  beyond: boolean;
  /** Once something is sealed: where this place's issues are recorded, and its value. */
  shown: Report | undefined;
  value: unknown;
  depth: number;
  /** The last finding, if this place was seen to be on the way to it. */
  leadsTo: Finding | undefined;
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
  /** How many of the nearest objects around the place are created if they are absent. */
  creates?: number;
}

const MAX_ISSUES = 100;
/** Each path repeats the keys above it, so one long key would otherwise fill gigabytes. */
const MAX_PATH_BYTES = 1 << 20;

export function startReport(root: unknown): Report {
  const log = { root, failures: 0, findings: [], sealed: undefined, edits: [] };
  return placeIn(log, undefined, "");
}

export function isQuiet(place: Place): place is number {
  return typeof place === "number";
}

export function at(place: Place, key: Key): Place {
  return typeof place === "number" ? place + 1 : below(place, key);
}

/** The place as a quiet run has it. */
export function depthOf(place: Place): number {
  return typeof place === "number" ? place : place.depth;
}

/** How many failures the run has had. A quiet one would have ended at its first. */
export function failuresAt(place: Place): number {
  return typeof place === "number" ? 0 : place.log.failures;
}

export function below(parent: Report, key: Key): Report {
  return placeIn(parent.log, parent, key);
}

function placeIn(log: Log, parent: Report | undefined, key: Key): Report {
  const [beyond, depth] = [parent?.beyond ?? false, (parent?.depth ?? -1) + 1];
  return {
    log,
    parent,
    key,
    segment: undefined,
    prefix: undefined,
    beyond,
    shown: undefined,
    value: undefined,
    depth,
    leadsTo: undefined,
  };
}

/** The places from just below the root down to this one. */
export function trailOf(report: Report): Report[] {
  const trail = [];
  for (let place = report; place.parent !== undefined; place = place.parent) trail.push(place);
  return trail.reverse();
}

/** Records the issue, at `key` if there is one. Like a check, it gives whether the run goes on, as a quiet one does not. */
export function failAt(place: Place, issue: Issue, key?: Key): boolean {
  if (isQuiet(place)) return false;
  place.log.failures++;
  if (!place.beyond) record(key === undefined ? place : below(place, key), issue);
  return true;
}

/** From now on, the keys inside `value` stay out of paths. */
export function seal(place: Place, value: unknown): void {
  if (!isQuiet(place) && isContainer(value)) (place.log.sealed ??= new Set()).add(value);
}

function record(report: Report, issue: Issue): void {
  const { findings, sealed } = report.log;
  const place = sealed === undefined ? report : shownPlace(report);
  if (findings.length === MAX_ISSUES && orderTo(place, findings[MAX_ISSUES - 1]!) > 0) return;
  const trail = trailOf(place);

  let low = 0;
  for (let high = findings.length; low < high;) {
    const middle = (low + high) >> 1;
    const finding = findings[middle]!;
    const order = compareTrails(trail, finding.trail);
    if (order === 0) {
      if (!finding.issues.includes(issue)) finding.issues.push(issue);
      return;
    }
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  findings.splice(low, 0, { trail, issues: [issue] });
  if (findings.length > MAX_ISSUES) findings.pop();
}

/** The place itself, or the outermost sealed one around it. A value is sealed before anything inside it is visited. */
function shownPlace(place: Report): Report {
  const { parent, log } = place;
  if (place.shown !== undefined) return place.shown;
  if (parent === undefined) {
    place.value = log.root;
    return (place.shown = place);
  }
  const around = shownPlace(parent);
  if (around !== parent || log.sealed!.has(parent.value)) return (place.shown = around);
  place.value = isContainer(parent.value) ? own(parent.value, place.key) : undefined;
  return (place.shown = place);
}

/**
 * Positive if the place's path comes after the finding's, and 0 if it leads there. Both are noted on the way, so further
 * issues cost little, however long or deep their paths are.
 */
function orderTo(place: Report, last: Finding): number {
  const { parent, depth } = place;
  if (parent === undefined || place.leadsTo === last) return 0;
  if (place.beyond) return 1;
  const rival = last.trail[depth - 1];
  const order = orderTo(parent, last) || (rival === undefined ? 1 : orderOfKeys(place, last.trail));
  if (order === 0) place.leadsTo = last;
  place.beyond = order > 0;
  return order;
}

/** Positive only if every path from the place comes later. Where that depends on the rest of the path, it is negative. */
function orderOfKeys(place: Report, trail: Report[]): number {
  const level = place.depth - 1;
  return segmentOf(place) === segmentOf(trail[level]!) ? 0 : compareText(segmentOf(place), spell(trail, level));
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
  const place = trail[level]!;
  // Joining copies the key, which may be very long.
  return level + 1 < trail.length ? (place.prefix ??= `${segmentOf(place)}/`) : segmentOf(place);
}

function segmentOf(place: Report): string {
  const { key } = place;
  return (place.segment ??=
    typeof key === "string" && /[~/]/.test(key) ? key.replaceAll("~", "~0").replaceAll("/", "~1") : `${key}`);
}

export function partsOf(issue: Issue): [keyword: string, message: string] {
  const end = issue.indexOf(": ");
  return [issue.slice(0, end), issue.slice(end + ": ".length)];
}

export function issuesOf(log: Log): ContractIssue[] {
  const listed: ContractIssue[] = [];
  let pathBytes = 0;
  for (const { trail, issues } of log.findings) {
    let path = "";
    for (const place of trail) path += `/${segmentOf(place)}`;
    const sorted = issues.map(partsOf).sort((a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]));
    const wrongType = sorted.find(([keyword]) => keyword === "type");
    for (const [keyword, message] of wrongType ? [wrongType] : sorted) {
      listed.push({ path, keyword, message });
      pathBytes += countBytes(path);
      if (listed.length === MAX_ISSUES || pathBytes > MAX_PATH_BYTES) return listed;
    }
  }
  return listed;
}
