import { once } from "node:events";
import { resolve } from "node:path";
import { watch as watchPaths } from "chokidar";
import { DEFAULT_PATH } from "../contracts.js";
import { FaultError } from "../load/fault.js";
import { findContracts } from "../load/index.js";
import { isSourcePath } from "../load/source.js";
import type { Rendered } from "./compare.js";
import { carriedOut, planned, renderContracts, type GenerateOptions, type Generation } from "./generate.js";
import { isWithin } from "./paths.js";

export interface WatchOptions extends Omit<GenerateOptions, "check"> {
  /** Called after each contract is generated, or fails to be. */
  onResult(result: { generation: Generation } | { error: unknown }): void | Promise<void>;
}

export interface Watcher {
  /** Stops watching, once the work under way is done. */
  close(): Promise<void>;
}

/** One save is often several events, and a checkout is many saves. */
const SETTLE_MS = 60;

/** Generates every contract, then each one again whenever one of its files changes. A fault leaves its output as it was. */
export async function watch(options: WatchOptions): Promise<Watcher> {
  const path = options.path ?? DEFAULT_PATH;
  const [first] = findContracts(path);
  const rendered = new Map<string, Rendered>();
  /** For each contract that has been tried, the files and folders that it depends on. */
  const inputs = new Map<string, Set<string>>();
  const changed = new Set<string>();

  async function regenerate(source: string, sources: string[]): Promise<void> {
    const own = inputs.get(source) ?? new Set([source]);
    inputs.set(source, own);
    const depend = (paths: string[]): void => {
      const outside = paths.filter((each) => !own.has(each) && !isWithin(each, source));
      for (const each of outside) own.add(each);
      watcher.add(outside);
    };
    try {
      const fresh = await renderContracts([source], options);
      depend(inputsOf(fresh[0]!));
      const others = [...rendered].filter(([other]) => other !== source).map(([, each]) => each);
      const generation = carriedOut(planned(fresh, sources, options, others));
      rendered.set(source, fresh[0]!);
      await options.onResult({ generation });
    } catch (error) {
      if (error instanceof FaultError) depend(error.faults.map(({ file }) => file));
      await options.onResult({ error });
    }
  }

  async function update(): Promise<void> {
    const paths = [...changed];
    changed.clear();
    try {
      const sources = findContracts(path);
      const gone = [...inputs.keys()].filter((source) => !sources.includes(source));
      for (const source of gone) for (const map of [inputs, rendered]) map.delete(source);
      for (const source of sources) {
        const own = inputs.get(source);
        const touched = own === undefined || paths.some((each) => [...own].some((input) => isWithin(each, input)));
        if (touched) await regenerate(source, sources);
      }
      if (gone.length === 0) return;
      const generation = carriedOut(planned([], sources, options, [...rendered.values()]));
      await options.onResult({ generation });
    } catch (error) {
      await options.onResult({ error });
    }
  }

  const isWritten = (file: string): boolean =>
    [...rendered.values()].some(({ folders }) =>
      folders.some(({ dir, files }) => files.some((each) => resolve(dir, each.path) === file)),
    );
  const top = resolve(path, isWithin(resolve(path), first!) ? first! : ".");
  const watcher = watchPaths(top, { ignoreInitial: true, ignored: (each) => isSkipped(each, top) });
  let timer: NodeJS.Timeout | undefined;
  let work: Promise<void> = once(watcher, "ready").then(update);
  watcher.on("error", (error) => void options.onResult({ error }));
  watcher.on("all", (event, file) => {
    if (event !== "unlinkDir" && !((isSourcePath(file) || file.endsWith(".hbs")) && !isWritten(file))) return;
    changed.add(file);
    clearTimeout(timer);
    timer = setTimeout(() => (work = work.then(update)), SETTLE_MS);
  });
  await work;
  return {
    async close() {
      clearTimeout(timer);
      await work;
      await watcher.close();
    },
  };
}

function inputsOf({ contract }: Rendered): string[] {
  const files = contract.filesRead.map(({ path }) => path);
  return [...files, ...contract.settings.outputs.flatMap(({ templates }) => templates ?? [])];
}

/** Hidden folders and packages hold no schema, and can hold very many files. */
function isSkipped(path: string, top: string): boolean {
  return isWithin(path, top) && /[\\/](\.|node_modules([\\/]|$))/.test(path.slice(top.length));
}
