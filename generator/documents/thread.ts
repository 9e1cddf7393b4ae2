// What a helping thread runs. It says when it is ready, and then answers each piece with its verdicts.
import { parentPort, workerData } from "node:worker_threads";
import { createJudge } from "./judge.js";
import type { Piece } from "./read.js";
import { choicesAt } from "./select.js";

const { source, type, file } = workerData as Record<"source" | "type" | "file", string>;
const judge = createJudge(choicesAt(source, type)[0]!);
parentPort!.on("message", (piece: Piece) => parentPort!.postMessage(judge(file, piece)));
parentPort!.postMessage("ready");
