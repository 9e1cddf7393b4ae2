import { batchesOf } from "../documents/batches.js";
import { UsageError } from "../load/fault.js";
import { jsonText } from "../load/json.js";
import { command, CONTRACTS_PATH } from "./command.js";
import { streamJson } from "./json.js";
import { counted, notice, printable, textOfLines, write } from "./terminal.js";

/** How many characters are gathered before they are written. */
const BATCH = 65_536;
/** A type that has given samples may still miss one now and then. */
const MAX_MISSES_IN_A_ROW = 20;

export default command({
  usage: "sample",
  summary: "Print plausible documents of a type, one on each line",
  examples: [
    ["sample --type Order --count 100 > orders.jsonl", "Write 100 valid orders"],
    ["sample --type Order --invalid --seed 7", "Print an order that breaks one constraint"],
  ],
  flags: {
    type: { type: "string", describe: "The type to sample", defaultDescription: "the root" },
    schemas: CONTRACTS_PATH,
    count: { type: "number", default: 1, describe: "How many documents" },
    seed: { type: "number", default: 1, describe: "The same seed gives the same documents" },
    invalid: { type: "boolean", default: false, describe: "Near misses, which break one constraint" },
  },
  async run({ type: name, schemas, count, seed, invalid, json }) {
    const { choicesAt } = await import("../documents/select.js");
    const { createSampler } = await import("../samples/index.js");
    const choices = choicesAt(schemas, name);
    if (choices.length > 1) {
      throw new UsageError(
        `Choose a contract with --schemas: ${choices.map(({ contract }) => contract.name).join(", ")}.`,
      );
    }
    const { contract, model, type } = choices[0]!;
    const sampler = createSampler(contract, model, seed, { future: false });
    const next = invalid ? sampler.invalid : sampler.valid;

    let found = 0;
    function* samples(): Generator<string> {
      for (let misses = 0; found < count && misses < MAX_MISSES_IN_A_ROW;) {
        const document = next(type);
        misses = document === undefined ? misses + 1 : 0;
        if (document === undefined) continue;
        found++;
        yield jsonText(document);
      }
    }
    if (json) await streamJson("samples", []);
    for (const texts of batchesOf(samples(), BATCH, ({ length }) => length))
      await (json ? streamJson("samples", texts) : write(textOfLines(texts.map(printable))));

    if (found === count) return { status: 0, json: { ok: true, type: type.name, seed }, lines: [] };
    const reason = invalid
      ? "It may accept every value."
      : (sampler.obstacle(type) ?? "It may accept no value; if it does accept some, add one to its `examples`.");
    notice(`Found ${found} of ${counted(count, `${invalid ? "invalid" : "valid"} sample`)} of ${type.name}. ${reason}`);
    return { status: 1, json: { ok: false, type: type.name, seed, reason }, lines: [] };
  },
});
