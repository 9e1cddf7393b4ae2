// Times one data set, in a process of its own, and prints each contestant's best nanoseconds per message.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import canonicalize from "canonicalize";
import fastJson from "fast-json-stringify";
import { PEERS } from "./peers.mjs";

const dir = process.argv[2];
const { schemas, valid, invalid, rounds } = JSON.parse(readFileSync(join(dir, "job.json"), "utf8"));
const tercet = await import(pathToFileURL(join(dir, "tercet.mjs")));
// No peer is timed on invalid messages, so ours go to a copy, and don't shape how the engine optimises the first.
const refuser = await import(`${pathToFileURL(join(dir, "tercet.mjs"))}?invalid`);

const ROUND_MS = 4;
const STEADY_TURNS = 3;

/** For each message, its input and the function that `pick` gives for its type. */
function calls(messages, input, pick) {
  const functions = Object.fromEntries(Object.keys(schemas).map((type) => [type, pick(type)]));
  return { functions: messages.map(({ type }) => functions[type]), inputs: messages.map(({ text }) => input(text)) };
}

/** Text as it comes off a socket: flat, and not a slice of the job's file. */
const asText = (text) => Buffer.from(text).toString();
const verdicts = ({ functions, inputs }) => inputs.map((input, index) => functions[index](input));

const guards = { isT: (type) => tercet[`is${type}`] };
assert(verdicts(calls(valid, JSON.parse, guards.isT)).every(Boolean));
assert(!verdicts(calls(invalid, JSON.parse, guards.isT)).some(Boolean));

// Peers check no rules and read some formats differently. One that is mostly wrong is left out, and so is a valid
// message that any other refuses, since stopping early would flatter it.
let messages = valid;
for (const [name, build] of Object.entries(PEERS)) {
  try {
    const built = {};
    for (const [type, schema] of Object.entries(schemas)) built[type] = await build(structuredClone(schema), dir, type);
    const accepted = (list) => list.filter(({ type, text }) => built[type](JSON.parse(text)));
    assert(accepted(valid).length >= valid.length * 0.7, "it refuses valid messages");
    assert(accepted(invalid).length <= invalid.length * 0.5, "it accepts invalid messages");
    messages = accepted(messages);
    guards[name] = (type) => built[type];
  } catch (error) {
    console.error(`  ${name} is left out: ${error.message.split("\n")[0].slice(0, 160)}`);
  }
}

const parser = (type) => tercet[`parse${type}`];
const contestants = {
  ...Object.fromEntries(Object.entries(guards).map(([name, pick]) => [name, calls(messages, JSON.parse, pick)])),
  parseT: calls(messages, asText, parser),
  "JSON.parse": calls(messages, asText, () => JSON.parse),
  "parseT, invalid": calls(invalid, asText, (type) => refuser[`parse${type}`]),
  encodeT: calls(messages, JSON.parse, (type) => tercet[`encode${type}`]),
  "JSON.stringify": calls(messages, JSON.parse, () => JSON.stringify),
};
for (const name of ["Ajv", "zod"].filter((each) => each in guards)) {
  contestants[`JSON.parse, then ${name}`] = calls(messages, asText, (type) => {
    const guard = guards[name](type);
    return (text) => guard(JSON.parse(text));
  });
}
assert.deepEqual(verdicts(contestants.encodeT), verdicts(calls(messages, JSON.parse, () => canonicalize)));

// It drops the keys that a schema doesn't declare, so it counts only where it keeps every message whole.
try {
  const writers = calls(messages, JSON.parse, (type) =>
    fastJson(structuredClone(schemas[type]), { ajv: { logger: false } }),
  );
  const isWhole = (text, index) => isDeepStrictEqual(JSON.parse(text), writers.inputs[index]);
  assert(verdicts(writers).every(isWhole), "it changes some messages");
  contestants["fast-json-stringify"] = writers;
} catch (error) {
  console.error(`  fast-json-stringify is left out: ${error.message.split("\n")[0].slice(0, 160)}`);
}

// Each contestant gets a loop of its own, so that the engine's feedback on one doesn't slow another. Measuring a
// string's bytes flattens it, as sending it would.
const LOOP = `let sink = 0;
  for (let index = 0; index < inputs.length; index++) {
    const result = functions[index](inputs[index]);
    sink += typeof result === "string" ? Buffer.byteLength(result) : result ? 1 : 0;
  }
  return sink;`;
const runners = Object.entries(contestants).map(([name, { functions, inputs }]) => {
  const loop = new Function("functions", "inputs", `// ${name}\n${LOOP}`);
  return (milliseconds) => {
    const start = performance.now();
    let passes = 0;
    for (; performance.now() - start < milliseconds; passes++) loop(functions, inputs);
    return ((performance.now() - start) * 1e6) / passes / inputs.length;
  };
});

// The engine optimises a function only after some thousand calls, which on a schema of many types takes seconds. So
// each contestant warms up until several turns in a row leave its best time about where it was.
const best = runners.map(() => Infinity);
const steadyTurns = runners.map(() => 0);
while (steadyTurns.some((turns) => turns < STEADY_TURNS)) {
  runners.forEach((runner, index) => {
    if (steadyTurns[index] === STEADY_TURNS) return;
    const time = runner(rounds * ROUND_MS);
    steadyTurns[index] = time < 0.97 * best[index] ? 0 : steadyTurns[index] + 1;
    best[index] = Math.min(best[index], time);
  });
}
for (let round = 0; round < rounds; round++) {
  runners.forEach((runner, index) => (best[index] = Math.min(best[index], runner(ROUND_MS))));
}
console.log(JSON.stringify(Object.fromEntries(Object.keys(contestants).map((name, index) => [name, best[index]]))));
