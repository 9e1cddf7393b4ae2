import { type JSONPath, visit } from "jsonc-parser";
import type { FailureCode } from "../checks/plan.js";
import type { ContractError, ContractIssue } from "../evaluate/index.js";
import { pathOf } from "../load/json.js";
import { remember } from "../load/maps.js";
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

  const note = (path: JSONPath, line: number): void => {
    const step = path.reduce<Step | undefined>((outer, key) => outer?.next.get(String(key)), root);
    if (step !== undefined) step.line = line + 1;
  };
  const onValue = (_offset: number, _length: number, line: number, _column: number, pathHere: () => JSONPath): void => {
    const path = pathHere();
    if (path.length > MAX_DEPTH) throw STOP;
    // A member is on the line of its key.
    if (typeof path.at(-1) !== "string") note(path, line);
  };
  const text = typeof input === "string" ? input : new TextDecoder().decode(input);
  try {
    visit(
      text,
      {
        onObjectBegin: onValue,
        onArrayBegin: onValue,
        onLiteralValue: (_value, ...position) => onValue(...position),
        onObjectProperty: (key, _offset, _length, line, _column, pathHere) => note([...pathHere(), key], line),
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
