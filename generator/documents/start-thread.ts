import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packagePath } from "../load/package.js";
import type { Verdicts } from "./judge.js";
import type { Piece } from "./read.js";
import type { Choice } from "./select.js";

/**
 * A thread that helps with a long file, since parsing JSON is most of the work and can't be made quicker. There is only
 * one: it takes about 70 MB, and a second would put the process past 200 MB.
 */
export interface Thread {
  /** Hands it a piece, if it is free. It gives nothing if it then fails. */
  offer(piece: Piece): Promise<Verdicts | undefined> | undefined;
  stop(): Promise<unknown>;
}

/** With more than one in hand, it never waits for the next. */
const MAX_PIECES = 4;

/** None on a single core. It always runs the bundle, because a thread doesn't inherit a TypeScript loader. */
export function startThread({ contract, type }: Choice, file: string): Thread | undefined {
  if (availableParallelism() === 1) return undefined;
  const worker = new Worker(packagePath("generator/dist/validate-thread.js"), {
    workerData: { source: contract.isFolder ? contract.dir : contract.files[0]!.path, type: type.name, file },
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  let ready = false;
  const waiting: ((verdicts?: Verdicts) => void)[] = [];
  worker.on("message", (message: "ready" | Verdicts) => {
    if (message === "ready") ready = true;
    else waiting.shift()!(message);
  });
  // The main thread does what a failed one leaves, and so meets the same error if the piece was its cause.
  worker.on("error", () => (ready = false));
  worker.on("exit", () => waiting.splice(0).forEach((resolve) => resolve()));
  return {
    offer(piece) {
      if (!ready || waiting.length >= MAX_PIECES) return undefined;
      worker.postMessage(piece);
      return new Promise((resolve) => waiting.push(resolve));
    },
    stop: () => worker.terminate(),
  };
}
