import { UsageError } from "../load/fault.js";
import { command, CONTRACTS_PATH, formatFlag } from "./command.js";
import { exitOnSignals } from "./signals.js";
import { progress } from "./terminal.js";

export default command({
  usage: "generate [path]",
  summary: "Write the code for each contract",
  examples: [
    ["generate", "Write generated/<contract>/<target>/ for all of schemas/"],
    ["generate --check", "Fail if the committed code is out of date"],
    ["generate order.json --out build", "Generate from one schema file into build/order/"],
  ],
  flags: {
    path: CONTRACTS_PATH,
    out: { type: "string", describe: 'Write below this folder, in place of "generated" and every "dir"' },
    check: { type: "boolean", describe: "Write nothing; name changed, missing and orphaned files" },
    watch: { type: "boolean", describe: "Keep running, and regenerate each contract that changes" },
    format: formatFlag(),
  },
  async run({ path, out, check, watch, format, json }) {
    if (check && watch) throw new UsageError("--check writes nothing and --watch keeps writing. Choose one.");
    const onProgress = (contract: string, target?: string): void =>
      progress(target === undefined ? `Reading ${contract}` : `Generating ${contract}: ${target}`);
    if (watch) return (await import("./watch.js")).watchUntilStopped({ path, out, onProgress }, json);

    const { carriedOut, generate } = await import("../output/generate.js");
    const { checkReport, writtenReport } = await import("./drift.js");
    const generation = await generate({ path, out, check: true, onProgress });
    if (check) return checkReport(generation, { path, out }, format);
    exitOnSignals();
    return writtenReport(carriedOut(generation));
  },
});
