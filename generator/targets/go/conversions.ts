import type { Conversion } from "../../model/model.js";
import type { Names } from "./names.js";

/** How Go holds a value as another type than that of its JSON. Each function takes and gives code. */
export interface Converter {
  /** From the JSON's Go type to the one that is held. */
  type(json: string): string;
  decode(value: string): string;
  encode(held: string): string;
  /** It is written only for a peer. */
  sensitive: boolean;
}

export function converterOf({ kind }: Conversion, { secret }: Names): Converter {
  switch (kind) {
    case "secret":
      return {
        type: (json) => `${secret.type}[${json}]`,
        decode: (value) => `${secret.create}(${value})`,
        encode: (held) => `${held}.Reveal()`,
        sensitive: true,
      };
  }
}
