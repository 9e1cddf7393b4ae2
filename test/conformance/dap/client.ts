// Drives the debug adapter that its argument names, and prints what it learns.
import { spawn } from "node:child_process";
import * as dap from "./typescript/index.js";

const adapter = spawn(process.argv[2]!, { stdio: ["pipe", "pipe", "inherit"] });
const incoming = messages();
let seq = 0;

async function* messages(): AsyncGenerator<dap.AnyProtocolMessage> {
  let pending = Buffer.alloc(0);
  for await (const chunk of adapter.stdout) {
    pending = Buffer.concat([pending, chunk]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(pending.toString("latin1")));) {
      const end = header[0].length + Number(header[1]);
      if (pending.length < end) break;
      yield valueOf(dap.parseAnyProtocolMessage(pending.subarray(header[0].length, end)));
      pending = pending.subarray(end);
    }
  }
}

function valueOf<T>(result: dap.ContractResult<T>): T {
  if (!result.ok) throw result.error;
  return result.value;
}

async function receive(): Promise<dap.AnyProtocolMessage> {
  const { done, value } = await incoming.next();
  if (done) throw new Error("The adapter has gone.");
  return value;
}

/** The schema ties no response to its command, so the caller says which type it expects. */
async function ask<T extends { request_seq: number }>(
  request: dap.AnyRequest,
  expected: (value: unknown) => value is T,
): Promise<T> {
  const body = dap.encodeAnyRequest(request);
  adapter.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  const response = await receive();
  if (expected(response) && response.request_seq === request.seq) return response;
  throw new Error(`That is no answer to ${body}: ${JSON.stringify(response)}`);
}

const initialize = dap.makeInitializeRequest({ seq: ++seq, arguments: { adapterID: "toy" } });
const capabilities = (await ask(initialize, dap.isInitializeResponse)).body;
console.log(`delayed stack traces: ${capabilities?.supportsDelayedStackTraceLoading}`);
if (dap.isInitializedEvent(await receive())) console.log("initialized");

const program = dap.withExtra<dap.LaunchRequestArguments>({ noDebug: false }, { program: "/src/größe.toy" });
const launch = dap.makeLaunchRequest({ seq: ++seq, arguments: program });
console.log(`launched: ${(await ask(launch, dap.isLaunchResponse)).success}`);

const stopped = await receive();
if (stopped.type === "event" && stopped.event === "stopped") {
  const { reason, threadId = 0 } = stopped.body;
  const trace = await ask(dap.makeStackTraceRequest({ seq: ++seq, arguments: { threadId } }), dap.isStackTraceResponse);
  for (const { id, name, source, line } of trace.body.stackFrames)
    console.log(`stopped on ${reason} in frame ${id}: ${name} at ${source?.path}:${line}`);
}

const refusal = await ask(dap.makeThreadsRequest({ seq: ++seq }), dap.isErrorResponse);
console.log(`${refusal.command}: ${refusal.body.error?.format}`);
adapter.stdin.end();
