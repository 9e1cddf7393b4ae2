import type { ContractFields } from "./build.js";
import type { JsonValue } from "./json.js";
import type { ContractResult } from "./result.js";

// The functions that each type of the contract has.

export interface Parse<T> {
  /** Reads and checks JSON text. It never throws. */
  (input: string | Uint8Array): ContractResult<T>;
}

export interface Validate<T> {
  /** Checks a value. It gives the issues that parsing its text would give. */
  (value: unknown): ContractResult<T>;
}

export interface Encode<T> {
  /** Checks the value and writes canonical JSON, or throws `ContractError`. */
  (value: T): string;
}

/** An optional field that was filled in is known to be there, as a union may need its tag to be. */
type Made<T, Filled extends keyof T> = T extends Required<Pick<T, Filled>> ? T : T & Required<Pick<T, Filled>>;

export interface Make<T, Filled extends keyof T = never> {
  /** Fills in the fixed fields and the defaults. It checks nothing. */
  (fields: ContractFields<T, Filled>): Made<T, Filled>;
}

export interface MakeFromNothing<T, Filled extends keyof T = never> {
  /** Fills in the fixed fields and the defaults. It checks nothing. */
  (fields?: ContractFields<T, Filled>): Made<T, Filled>;
}

export interface Redact<T> {
  /** A copy without sensitive values and undeclared keys. Throws `ContractError` if the value is invalid. */
  (value: T): JsonValue;
}

export type TextTest = (text: string) => boolean;
