import type { Conversion } from "./held.js";

const MASK = "[redacted]";

/** No reader of any contract accepts a lone surrogate, so a message that `JSON.stringify` wrote can't pass for the real one. */
const JSON_MASK = `${MASK}\ud800`;

/** Holds a value that must not be printed. `reveal` gives it, and the contract's encoders write it. */
export class Secret<T> {
  readonly #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  reveal(): T {
    return this.#value;
  }

  toString(): string {
    return MASK;
  }

  toJSON(): string {
    return JSON_MASK;
  }
}

export const SECRET: Conversion = {
  name: "a Secret",
  holds: (value) => value instanceof Secret,
  decode: (json) => new Secret(json),
  encode: (secret) => secret.reveal(),
};
