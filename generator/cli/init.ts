import { command } from "./command.js";
import { printable, shownPath, style } from "./terminal.js";

export default command({
  usage: "init [dir]",
  summary: "Set up a first contract, npm scripts and CI",
  examples: [
    ["init", "Set up this folder, with a contract called orders"],
    ["init --name billing", "Add a contract called billing"],
  ],
  flags: (argv) =>
    argv
      .positional("dir", { type: "string", default: ".", describe: "The project's folder" })
      .option("name", { type: "string", describe: "The contract's name", defaultDescription: '"orders"' }),
  async run({ dir, name }) {
    const { init } = await import("../output/init.js");
    const steps = (await init({ dir, name })).map(({ action, path }) => ({ action, path: shownPath(path) }));
    const lines = steps.map(
      ({ action, path }) => `${(action === "kept" ? style.dim : style.green)(action.padEnd(8))} ${printable(path)}`,
    );
    const next = `Next${dir === "." ? "" : `, in ${printable(dir)}`}: npm run codegen`;
    return { status: 0, json: { ok: true, steps }, lines: [...lines, "", next] };
  },
});
