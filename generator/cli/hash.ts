import { command } from "./command.js";
import { filesOrInput } from "./documents.js";

export default command({
  usage: "hash [file]",
  summary: "Print the SHA-256 of a document's canonical form",
  examples: [
    ["hash order.json", "Hash the whole document, whatever its spacing and key order"],
    ["hash job.json --pointer /payload", "Hash one value in it"],
  ],
  flags: {
    file: { type: "string", describe: 'A JSON file; "-" or none for standard input' },
    pointer: { type: "string", default: "", describe: "A JSON Pointer to the value to hash" },
  },
  async run({ file, pointer }) {
    const [source] = filesOrInput(file === undefined ? [] : [file]);
    const { hashDocument } = await import("../documents/hash.js");
    const sha256 = await hashDocument(source!, pointer);
    return { status: 0, json: { ok: true, sha256 }, lines: [sha256] };
  },
});
