import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packagePath } from "../load/package.js";
import type { Verdicts } from "./judge.js";
import type { Piece } from "./read.js";
import type { Choice } from "./select.js";

/** Threads that help with a long file, since parsing JSON is most of the work and can't be made quicker. */
export interface Threads {
  /** Hands a piece to a thread, if one is free. It gives nothing if that thread then fails. */
  offer(piece: Piece): Promise<Verdicts | undefined> | undefined;
  stop(): Promise<void>;
}

/** Each takes about 70 MB, and a second would put the process past 200 MB. */
const MAX_THREADS = 1;
/** With more than one in hand, a thread never waits for the next. */
const MAX_PIECES = 4;

/** They always run the bundle, because a thread doesn't inherit a TypeScript loader. */
export function startThreads({ contract, type }: Choice, file: string): Threads {
  const workerData = { source: contract.isFolder ? contract.dir : contract.files[0]!.path, type: type.name, file };
  const threads = Array.from({ length: Math.min(MAX_THREADS, availableParallelism() - 1) }, () => {
    const worker = new Worker(packagePath("generator/dist/validate-thread.js"), {
      workerData,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 16 },
    });
    const thread = { worker, ready: false, waiting: [] as ((verdicts?: Verdicts) => void)[] };
    worker.on("message", (message: "ready" | Verdicts) => {
      if (message === "ready") thread.ready = true;
      else thread.waiting.shift()!(message);
    });
    // The main thread does what a failed one leaves, and so meets the same error if the piece was its cause.
    worker.on("error", () => {
      thread.ready = false;
    });
    worker.on("exit", () => thread.waiting.splice(0).forEach((resolve) => resolve()));
    return thread;
  });
  return {
    offer(piece) {
      const thread = threads.find(({ ready, waiting }) => ready && waiting.length < MAX_PIECES);
      thread?.worker.postMessage(piece);
      return thread && new Promise((resolve) => thread.waiting.push(resolve));
    },
    stop: async () => void (await Promise.all(threads.map(({ worker }) => worker.terminate()))),
  };
}
