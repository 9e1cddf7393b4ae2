import { type SchemaPart, schemaDocument } from "./documents.js";
import type { ContractResult } from "./result.js";

/** Version 1 of Standard Schema and of Standard JSON Schema, which routers and form libraries take in place of a validator of their own. */
export interface ContractSchema<T> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => { readonly value: T; readonly issues?: undefined } | StandardFailure;
    readonly jsonSchema: { readonly input: DescribeJson; readonly output: DescribeJson };
    /** For the compiler only. */
    readonly types?: { readonly input: T; readonly output: T } | undefined;
  };
}

type DescribeJson = (options: { readonly target: string }) => Record<string, unknown>;

interface StandardFailure {
  readonly issues: readonly { readonly message: string; readonly path: readonly (string | number)[] }[];
}

export function standardSchema<T>(
  validate: (value: unknown) => ContractResult<T>,
  schema: SchemaPart,
): ContractSchema<T> {
  const describe: DescribeJson = ({ target }) => schemaDocument(schema, target);
  return {
    "~standard": {
      version: 1,
      vendor: "tercet",
      jsonSchema: { input: describe, output: describe },
      validate(value) {
        const result = validate(value);
        if (result.ok) return { value: result.value };
        return { issues: result.error.issues.map(({ message, path }) => ({ message, path: stepsOf(path, value) })) };
      },
    },
  };
}

/** A pointer doesn't tell an index from a key, so the value is asked. */
function stepsOf(pointer: string, value: unknown): (string | number)[] {
  return pointer
    .split("/")
    .slice(1)
    .map((segment) => {
      const step = Array.isArray(value) ? Number(segment) : segment.replaceAll("~1", "/").replaceAll("~0", "~");
      value = Object.getOwnPropertyDescriptor(value ?? {}, step)?.value;
      return step;
    });
}
