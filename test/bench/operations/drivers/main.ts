// `../index.ts` describes the arguments and the output.
import { readFileSync } from "node:fs";
import * as assistant from "../../../../generated/assistant/typescript/index.js";
import * as publishing from "../../../../generated/publishing/typescript/index.js";
import type { Task } from "../tasks.js";
import * as devices from "./generated/devices/typescript/index.js";

function must<T>(result: { ok: true; value: T } | { ok: false; error: unknown }): T {
  if (!result.ok) throw result.error;
  return result.value;
}

function prepare({ operation, text, context }: Task): () => unknown {
  const bytes = Buffer.from(text);
  switch (operation) {
    case "parseJob":
      return () => must(publishing.parsePublishJob(bytes));
    case "parsePage":
      return () => must(assistant.parseMessagePage(bytes));
    case "parseReadings":
      return () => must(devices.parseReadings(bytes));
    case "parseInventory":
      return () => must(devices.parseInventory(bytes));
    case "encodeReadings": {
      const readings = must(devices.parseReadings(bytes));
      return () => devices.encodeReadings(readings);
    }
    case "migrate":
      return () => must(publishing.migrate(bytes));
    case "transition": {
      const job = must(publishing.parsePublishJob(bytes));
      const known = must(publishing.parseTransitionContext(context!));
      return () => must(publishing.transitionPublishJob(job, "publishing", known));
    }
    case "redact": {
      const page = must(assistant.parseMessagePage(bytes));
      return () => assistant.redactMessagePage(page);
    }
  }
}

function time(run: () => unknown): number {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 5; calls++) run();
  return ((performance.now() - start) * 1e6) / calls;
}

const tasks: Task[] = JSON.parse(readFileSync(0, "utf8"));
const runs = tasks.map(prepare);
const show = (result: unknown, { operation }: Task): unknown => {
  if (operation === "parseReadings") return devices.encodeReadings(result as devices.Readings);
  return typeof result === "string" ? result : JSON.stringify(result);
};
console.log(JSON.stringify(runs.map((run, index) => show(run(), tasks[index]!))));
for (let rounds = Number(process.argv[2]); rounds > 0; rounds--) console.log(JSON.stringify(runs.map(time)));
