import type { Contract } from "../load/contract.js";
import type { Fault, Place } from "../load/fault.js";
import { type JsonObject, isObject, valueAt } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Model } from "../model/model.js";

export interface Subject {
  contract: Contract;
  model: Model;
  /** The schemas that are written in the contract's own files. */
  schemas: Schema[];
}

export type LintRule = (subject: Subject) => Fault[];

/** A schema as its author typed it. */
export function writtenOf({ place }: Schema): JsonObject {
  const written = valueAt(place.file.value, place.path);
  return isObject(written) ? written : {};
}

export function keywordAt({ place }: Schema, keyword: string): Place {
  return { file: place.file, path: [...place.path, keyword], key: true };
}

/** A schema's key, which is on the line that a reader looks for. */
export function headOf({ place }: Schema): Place {
  return { ...place, key: true };
}
