import { pascal } from "../checks/names.js";
import { command } from "./command.js";
import { DOCUMENT_FILES, filesOrInput, LINES_FLAG } from "./documents.js";
import { printable, textOfLines } from "./terminal.js";

export default command({
  usage: "infer [samples..]",
  summary: "Write a first schema from sample documents",
  examples: [
    ["infer samples/*.json --name Order", "Print a schema that accepts every sample"],
    ["infer log.jsonl --name Event --tag type", 'Make a union, with a branch for each value of "type"'],
  ],
  flags: {
    samples: DOCUMENT_FILES,
    name: { type: "string", demandOption: true, describe: "The name of the type" },
    tag: { type: "string", describe: "The key that tells the kinds of sample apart" },
    enums: { type: "boolean", describe: "Make enums of strings that repeat, copying them into the schema" },
    out: { type: "string", describe: "Create this file; it must not exist" },
    lines: LINES_FLAG,
  },
  async run({ samples, name, tag, enums, out, lines }) {
    const files = filesOrInput(samples);
    const { inferSchema } = await import("../infer/index.js");
    const { layOut } = await import("../infer/layout.js");
    const schema = await inferSchema(files, { name: pascal(name), tag, enums, lines });
    const text = layOut(schema).split("\n").map(printable);
    if (out === undefined) return { status: 0, json: { ok: true, schema }, lines: text };
    const { writeNewFile } = await import("../output/new-file.js");
    await writeNewFile(out, (append) => append(textOfLines(text)));
    return { status: 0, json: { ok: true, schema, out }, lines: [`Wrote ${printable(out)}.`] };
  },
});
