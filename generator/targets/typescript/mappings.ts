import { rangeOfFormat } from "../../checks/keywords/numbers.js";
import { digest } from "../../checks/names.js";
import type { Mapping } from "../../model/model.js";
import { refuseSpelling, refuseConversion } from "../refusal.js";
import { callRuntime, type Scope, useRuntime } from "./scope.js";
import { stringLiteral } from "./syntax.js";

/** The runtime's conversion for a built-in type, by format. */
const BUILT_IN: Record<string, (format: string) => string | undefined> = {
  Date: (format) => ({ "date-time": "DATE_TIME", date: "DATE" })[format],
  Uint8Array: (format) => (format === "byte" ? "BYTES" : undefined),
  bigint: (format) => (rangeOfFormat(format) === undefined ? undefined : "BIG_INTEGER"),
};

const EXPORT = /^(.+)#([\p{ID_Start}_$][\p{ID_Continue}$]*(?:\.[\p{ID_Start}_$][\p{ID_Continue}$]*)*)$/u;
const GLOBAL = /^[A-Za-z]\w*(\.\w+)*$/;

/** The type, which needs no import statement. */
export function mappedType(mapping: Mapping): string {
  const { type } = mapping;
  const [, module, name] = EXPORT.exec(type) ?? [];
  if (module !== undefined) return `import(${stringLiteral(module)}).${name}`;
  if (!GLOBAL.test(type)) refuseSpelling(mapping, type, "is not a TypeScript type", "../../money.js#Money");
  return /^[a-z]+$/.test(type) ? type : `globalThis.${type}`;
}

/** Whether values change on the way. Without functions, a type of the user's is only another name for the same JSON. */
export function converts(mapping: Mapping | undefined): mapping is Mapping {
  return mapping !== undefined && (mapping.decode !== undefined || !EXPORT.test(mapping.type) || isOfContract(mapping));
}

/** A generated type comes from an `index` module, and may hold secrets and conversions of its own. */
export function isOfContract({ type, decode }: Mapping): boolean {
  return decode === undefined && /\/index(\.[jt]s)?#[^.]+$/.test(type);
}

function useModule(scope: Scope, module: string): string {
  const namespace = `user_${digest(module)}`;
  scope.modules.set(namespace, module);
  return namespace;
}

/** The runtime's `Conversion`. */
export function printConversion(scope: Scope, mapping: Mapping): string {
  const { from, type, decode, encode } = mapping;
  if (isOfContract(mapping)) {
    const [, module, name] =
      EXPORT.exec(type) ?? refuseSpelling(mapping, type, "names no type", "../money/index.js#Money");
    return callRuntime(scope, "throughContract", useModule(scope, module!), stringLiteral(name!));
  }
  if (decode === undefined || encode === undefined) {
    const builtIn = Object.hasOwn(BUILT_IN, type) ? BUILT_IN[type]!(from) : undefined;
    const fix =
      'Use Date for "date-time" or "date", Uint8Array for "byte" or bigint for "int64", or name "decode" and "encode".';
    return useRuntime(scope, builtIn ?? refuseConversion(mapping, fix));
  }
  const functions = [decode, encode].map((reference) => {
    const [, module, name] = EXPORT.exec(reference) ?? [];
    if (module === undefined) refuseSpelling(mapping, reference, "names no function", "../../money.js#toMoney");
    return `${useModule(scope, module)}.${name}`;
  });
  const typeName = stringLiteral(type.split("#").at(-1)!);
  return callRuntime(scope, "conversion", typeName, ...functions.map((name) => `(value) => ${name}(value)`));
}
