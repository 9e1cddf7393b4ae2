import type { Conversion } from "./held.js";
import type { Input } from "./json.js";
import { read } from "./read.js";
import { unwrap } from "./result.js";
import { toDate } from "./time.js";

// The conversions of the `types` option.

export const DATE_TIME: Conversion = {
  name: "a Date",
  holds: isValidDate,
  decode: toDate,
  encode: (date) => date.toISOString().replace(".000Z", "Z"),
};

/** Midnight in UTC. */
export const DATE: Conversion = {
  name: "a Date",
  holds: isValidDate,
  decode: (text) => toDate(`${text}T00:00:00Z`),
  encode: (date) => date.toISOString().split("T")[0],
};

function isValidDate(value: unknown): boolean {
  return value instanceof Date && !Number.isNaN(value.getTime());
}

export const BIG_INTEGER: Conversion = {
  name: "a bigint",
  holds: (value) => typeof value === "bigint",
  decode: (text) => BigInt(text),
  encode: (integer) => String(integer),
};

declare function atob(base64: string): string;
declare function btoa(binary: string): string;

export const BYTES: Conversion = {
  name: "bytes",
  holds: (value) => value instanceof Uint8Array,
  decode(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  },
  encode(bytes: Uint8Array) {
    // A call takes only so many arguments. Spreading them would go through an iterator, which is slower.
    const piece = 8192;
    let binary = "";
    for (let start = 0; start < bytes.length; start += piece)
      binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + piece));
    return btoa(binary);
  },
};

/** Through two functions of the user's. */
export function conversion(
  name: string,
  decode: (json: Input) => unknown,
  encode: (value: Input) => unknown,
): Conversion {
  return { name, decode, encode };
}

/** Through the functions that another contract's module has for its type. In any other module the type is just the JSON. */
export function throughContract(module: Input, name: string): Conversion {
  const [is, validate, encode] = ["is", "validate", "encode"].map((verb) => module[verb + name]);
  if (!is || !validate || !encode) return { name, holds: () => true, decode: (json) => json, encode: (value) => value };
  return {
    name,
    holds: is,
    decode: (json) => unwrap(validate(json)),
    encode: (value) => unwrap(read(encode(value), Infinity)),
  };
}
