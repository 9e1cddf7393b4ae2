import { command } from "./command.js";
import { printable, shownPath, style } from "./terminal.js";

export default command({
  usage: "init [dir]",
  summary: "Set up a first contract, npm scripts and CI",
  examples: [
    ["init", "Set up this folder, with a contract called orders"],
    ["init --name billing", "Add a contract called billing"],
    ["init --from openapi.yaml", "Start the contract from a schema or an API description"],
  ],
  flags: {
    dir: { type: "string", default: ".", describe: "The project's folder" },
    name: { type: "string", describe: "The contract's name", defaultDescription: '"orders"' },
    from: { type: "string", describe: "A schema or an API description to copy in, with what it refers to" },
  },
  async run({ dir, name, from }) {
    const { init } = await import("../output/init.js");
    const steps = (await init({ dir, name, from })).map(({ action, path }) => ({ action, path: shownPath(path) }));
    const lines = steps.map(
      ({ action, path }) => `${(action === "kept" ? style.dim : style.green)(action.padEnd(8))} ${printable(path)}`,
    );
    const next = `Next${dir === "." ? "" : `, in ${printable(dir)}`}: npm run codegen`;
    return { status: 0, json: { ok: true, steps }, lines: [...lines, "", next] };
  },
});
