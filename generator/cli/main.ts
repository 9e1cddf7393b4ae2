#!/usr/bin/env node
import type { Report } from "./command.js";
import { failureOf } from "./failure.js";
import { finishJson } from "./json.js";
import { parseCommandLine, type Flags } from "./parse.js";
import { clearProgress, notice, writeReport } from "./terminal.js";

// json-schema-to-typescript logs to standard output under this variable, which `make VERBOSE=1` sets.
delete process.env.VERBOSE;

const words = process.argv.slice(2);

// A reader that stops early, as `head` does, is no error. The verdict isn't known, so the status is that of SIGPIPE.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(process.exitCode ?? 141);
    if (stream === process.stdout) notice(`error: can't write to standard output: ${error.message}`);
    process.exit(2);
  });
}

let flags: Flags | undefined;
let report: Report;
try {
  const invocation = await parseCommandLine(words);
  if ("text" in invocation) {
    report = { status: 0, json: { ok: true, text: invocation.text }, lines: [invocation.text] };
  } else {
    flags = invocation.flags;
    report = await invocation.command.run(flags);
  }
} catch (error) {
  report = failureOf(error, flags?.format);
}

clearProgress();
process.exitCode = report.status;
const isJson = flags?.json ?? words.some((word) => word === "--json" || word === "--json=true");
await (isJson ? finishJson(report.json) : writeReport(report));
