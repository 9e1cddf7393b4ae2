import { type Input, type JsonValue, keysOf, setMember } from "./json.js";

declare const brand: unique symbol;

/** A `T` that can't be passed where another kind of `T` is wanted. The brand exists only for the compiler. */
export type ContractOpaque<T, Name extends string> = T extends null
  ? null
  : T & { readonly [brand]: { [Key in Name]: true } };

/**
 * The tag of a variant that this edition of the contract doesn't know. At run time it is whatever the sender wrote.
 * Typing it as `string` would keep the compiler from narrowing the union by its tag.
 */
export type ContractUnknownTag = ContractOpaque<"(unknown)", "ContractUnknownTag">;

/** The argument of a record's constructor, in which the fields that it fills are optional. */
export type ContractFields<T, Filled extends keyof T = never> = {
  [Key in keyof T as Key extends Filled | symbol ? never : Key]: T[Key];
} & { [Key in Filled]?: T[Key] };

export function make(initial: object, fields: Input = {}): Input {
  const record = { ...initial };
  for (const key of keysOf(fields)) setMember(record, key, fields[key]);
  return record;
}

/** A copy of an open record with keys that its type doesn't declare. A key that the record already has keeps its value. */
export function withExtra<T extends object>(record: T, extra: { readonly [key: string]: JsonValue }): T {
  return make(extra, record);
}
