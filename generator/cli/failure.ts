import { FaultError, UsageError } from "../load/fault.js";
import type { Report } from "./command.js";
import { faultJson, faultLines } from "./faults.js";
import { faultAnnotation } from "./github.js";
import { counted, noticeStyle, printable } from "./terminal.js";

const OUR_FAULT =
  "This is a fault in Tercet itself. Set TERCET_DEBUG=1 and NODE_OPTIONS=--enable-source-maps to see where it arose.";

/** What to say about anything that a command throws. */
export function failureOf(error: unknown, format?: unknown): Report {
  if (error instanceof FaultError) {
    const message = `Found ${counted(error.faults.length, "fault")}.`;
    return {
      status: 1,
      json: { ok: false, error: { code: "fault", message, faults: error.faults.map(faultJson) } },
      lines: format === "github" ? error.faults.map((fault) => faultAnnotation(fault)) : [],
      notices: [...error.faults.flatMap((fault) => [...faultLines(fault, noticeStyle), ""]), message],
    };
  }
  const cause = error instanceof Error ? error : new Error(String(error));
  const code = cause instanceof UsageError ? "usage" : "syscall" in cause ? "system" : "internal";
  let { message } = cause;
  if (code === "internal") message = process.env.TERCET_DEBUG ? String(cause.stack) : `${message}\n${OUR_FAULT}`;
  const [first, ...rest] = message.split("\n").map(printable);
  return {
    status: 2,
    json: { ok: false, error: { code, message } },
    lines: [],
    notices: [`${noticeStyle.red("error:")} ${first}`, ...rest],
  };
}
