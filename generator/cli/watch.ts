import { once } from "node:events";
import { jsonText } from "../load/json.js";
import type { GenerateOptions } from "../output/generate.js";
import { watch } from "../output/watch.js";
import type { Report } from "./command.js";
import { writtenReport } from "./drift.js";
import { failureOf } from "./failure.js";
import { streamJson } from "./json.js";
import { STOP_SIGNALS } from "./signals.js";
import { notice, noticeStyle, printable, writeReport } from "./terminal.js";

/** `generate --watch`. Under `--json`, each run is an item of `runs`, and the value is complete once it is stopped. */
export async function watchUntilStopped(options: GenerateOptions & { path: string }, json: boolean): Promise<Report> {
  const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
  const watcher = await watch({
    ...options,
    onResult(result) {
      const report = "error" in result ? failureOf(result.error) : writtenReport(result.generation);
      return json ? streamJson("runs", [jsonText(report.json)]) : writeReport(report);
    },
  });
  notice(noticeStyle.dim(`Watching ${printable(options.path)}. Press Ctrl-C to stop.`));
  await stopped;
  await watcher.close();
  return { status: 0, json: { ok: true }, lines: [] };
}
