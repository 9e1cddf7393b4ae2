import type { Contract, Output } from "../load/contract.js";
import type { Model } from "../model/model.js";

export interface Request {
  model: Model;
  output: Output;
  /** For the targets that describe schemas. Code targets need only the model. */
  contract: Contract;
}

export interface GeneratedFile {
  /** Relative to the output folder, with forward slashes. */
  path: string;
  text: string;
}

/** A back end: one function from a request to files in memory. */
export type Target = (request: Request) => GeneratedFile[] | Promise<GeneratedFile[]>;
