import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { FaultError, type Fault } from "../../generator/load/fault.js";
import { loadContract } from "../../generator/load/index.js";
import { createProject, type Files } from "./project.js";

/** Loads a contract from files that last until the test ends. */
export function contractOf(files: Files): Contract {
  return loadContract(
    createProject(Object.fromEntries(Object.entries(files).map(([path, content]) => [`shop/${path}`, content]))).path(
      "shop",
    ),
  );
}

/** The faults of a contract, each with the text that it points at. */
export function faultsOf(files: Files): (Fault & { where: string; at: string })[] {
  try {
    compile(contractOf(files));
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    return error.faults.map((fault) => ({
      ...fault,
      where: `${fault.file.split("shop/").at(-1)}:${fault.line}:${fault.column}`,
      at: [...fault.sourceLine].slice(fault.column - 1).join(""),
    }));
  }
  return [];
}
