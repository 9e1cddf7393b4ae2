import { command, CONTRACTS_PATH, formatFlag } from "./command.js";
import { progress } from "./terminal.js";

export default command({
  usage: "generate [path]",
  summary: "Write the code for each contract",
  examples: [
    ["generate", "Write generated/<contract>/<target>/ for all of schemas/"],
    ["generate --check", "Fail if the committed code is out of date"],
    ["generate order.json --out build", "Generate from one schema file into build/order/"],
  ],
  flags: (argv) =>
    argv
      .positional("path", CONTRACTS_PATH)
      .option("out", { type: "string", describe: 'Write below this folder, in place of "generated" and every "dir"' })
      .option("check", { type: "boolean", describe: "Write nothing; name changed, missing and orphaned files" })
      .option("format", formatFlag()),
  async run({ path, out, check, format }) {
    const { generate } = await import("../output/generate.js");
    const { checkReport, writtenReport } = await import("./drift.js");
    const onProgress = (contract: string, target?: string): void =>
      progress(target === undefined ? `Reading ${contract}` : `Generating ${contract}: ${target}`);
    const generation = await generate({ path, out, check, onProgress });
    return check ? checkReport(generation, { path, out }, format) : writtenReport(generation);
  },
});
