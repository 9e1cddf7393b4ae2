import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import type { Outcome } from "./trial.js";

/** A command and its arguments. */
export type Driver = [command: string, ...args: string[]];

export interface DriverRequest {
  /** The unit, the operation and the type, with spaces between them. */
  key: string;
  input: Uint8Array;
}

const SILENCE_MS = 60_000;

/**
 * Each request is a line with its key and the input's length, and then the input. Each reply is one line of JSON, sent
 * at once, so a crash or a hang belongs to the first request without a reply. The rest go to a new process.
 */
export async function ask(driver: Driver, requests: DriverRequest[]): Promise<Outcome[]> {
  let outcomes: Outcome[] = [];
  while (outcomes.length < requests.length) {
    const { replies, ending } = await converse(driver, requests.slice(outcomes.length));
    outcomes = outcomes.concat(replies);
    if (outcomes.length < requests.length) outcomes.push({ broken: ending });
  }
  return outcomes;
}

export function framed({ key, input }: DriverRequest): Uint8Array[] {
  return [Buffer.from(`${key} ${input.length}\n`), input];
}

function converse(
  [command, ...args]: Driver,
  requests: DriverRequest[],
): Promise<{ replies: Outcome[]; ending: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args);
    const replies: Outcome[] = [];
    let unfinished = "";
    let complaint = "";
    const watchdog = setTimeout(() => {
      complaint = `no reply within ${SILENCE_MS / 1000} s`;
      child.kill("SIGKILL");
    }, SILENCE_MS);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      watchdog.refresh();
      const lines = text.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) replies.push(outcomeOf(line));
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint = (complaint + text).slice(0, 1000)));
    // A driver that dies stops reading; `close` reports that.
    child.stdin.on("error", () => {});
    child.on("error", reject).on("close", (status, signal) => {
      clearTimeout(watchdog);
      resolve({ replies, ending: `ended with ${signal ?? `status ${status}`}: ${complaint.trim()}` });
    });
    Readable.from(requests.flatMap(framed)).pipe(child.stdin);
  });
}

function outcomeOf(line: string): Outcome {
  try {
    const reply = JSON.parse(line);
    if ("encoded" in reply || "broken" in reply || ("code" in reply && Array.isArray(reply.issues))) return reply;
  } catch {
    // Reported below, like JSON of the wrong shape.
  }
  return { broken: `replied with ${line.slice(0, 200)}` };
}
