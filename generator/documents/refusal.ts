import { visit } from "jsonc-parser";
import type { FailureCode } from "../checks/plan.js";
import type { ContractError, ContractIssue } from "../evaluate/index.js";
import { pathOf } from "../load/json.js";
import { remember } from "../load/memo.js";
import type { Document } from "./lines.js";

export interface LocatedIssue extends ContractIssue {
  /** Where the value is in its file; for a missing one, where its nearest ancestor is. */
  line: number;
}

/** A document that failed, and why. */
export interface Refusal {
  file: string;
  /** Where the document starts. */
  line: number;
  code: FailureCode;
  issues: LocatedIssue[];
}

export function refusalOf(file: string, document: Document, { code, issues }: ContractError): Refusal {
  const { input, lineOf } = document;
  const line = lineOf?.([]) ?? document.line ?? 1;
  const paths = document.line === undefined && code !== "limit_exceeded" ? issues.map(({ path }) => pathOf(path)) : [];
  const lines = paths.length === 0 ? [] : lineOf === undefined ? linesOf(input, paths) : paths.map(lineOf);
  return {
    file,
    line,
    code,
    issues: issues.map(({ path, keyword, message }, index) => ({
      path,
      keyword,
      message: document.problem ?? message,
      line: lines[index] ?? line,
    })),
  };
}

/** The wanted paths as a tree, with the line at which each step was last seen. */
interface Step {
  line?: number;
  next: Map<string, Step>;
}

const STOP = Symbol("stop");
const MAX_DEPTH = 128;

/** One pass finds every path. If the text isn't JSON, every path gets the line where that shows. */
function linesOf(input: string | Uint8Array, paths: string[][]): number[] {
  const root: Step = { next: new Map() };
  const trails = paths.map((path) => {
    const trail = [root];
    for (const key of path) {
      const { next } = trail.at(-1)!;
      trail.push(remember(next, key, () => ({ next: new Map() })));
    }
    return trail;
  });

  const open: { step?: Step; member?: Step; index?: number }[] = [];
  const enter = (line: number): Step | undefined => {
    const parent = open.at(-1);
    if (parent !== undefined && parent.index === undefined) return parent.member;
    const step = parent === undefined ? root : parent.step?.next.get(String(parent.index));
    if (parent !== undefined) parent.index!++;
    if (step !== undefined) step.line = line + 1;
    return step;
  };
  const begin = (line: number, index?: number): void => {
    if (open.push({ step: enter(line), index }) > MAX_DEPTH) throw STOP;
  };
  const text = typeof input === "string" ? input : new TextDecoder().decode(input);
  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line) => begin(line),
        onArrayBegin: (_offset, _length, line) => begin(line, 0),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onLiteralValue: (_value, _offset, _length, line) => void enter(line),
        onObjectProperty(key, _offset, _length, line) {
          const parent = open.at(-1)!;
          parent.member = parent.step?.next.get(key);
          if (parent.member !== undefined) parent.member.line = line + 1;
        },
        onError(_error, _offset, _length, line) {
          root.line = line + 1;
          throw STOP;
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error !== STOP) throw error;
  }
  return trails.map((trail) => Math.max(...trail.map((step) => step.line ?? 1)));
}
