import { resolve } from "node:path";
import type { Settings } from "./contract.js";
import { type Fault, type SourceFile, faultAt, type Place } from "./fault.js";
import { type Json, type JsonPath, isObject, pathOf, valueAt } from "./json.js";

/** The `patches` of a contract. A fault in a patched value points at the patch. */
export interface Patcher {
  apply(file: SourceFile): SourceFile;
  /** Those of the patches that found nothing to mend. */
  faults(): Fault[];
}

export function createPatcher({ patches }: Settings, settingsFile: SourceFile | undefined, dir: string): Patcher {
  const applied = new Set<string>();
  const read = new Set<string>();
  const parse = (key: string): { path: string; pointer: JsonPath } => {
    const [name, ...fragment] = key.split("#");
    return { path: resolve(dir, name!.replaceAll("\\", "/")), pointer: pathOf(fragment.join("#")) };
  };
  return {
    apply(file) {
      read.add(file.path);
      let { value } = file;
      const own: string[] = [];
      for (const [key, patch] of Object.entries(patches)) {
        const { path, pointer } = parse(key);
        if (path !== file.path || valueAt(value, pointer) === undefined) continue;
        value = patchedAt(value, pointer, patch);
        applied.add(key);
        own.unshift(key);
      }
      const originIn = (key: string, path: JsonPath): Place[] => {
        const { pointer } = parse(key);
        const inner = path.slice(pointer.length);
        const written = pointer.every((step, index) => step === String(path[index]))
          ? valueAt(patches[key]!, inner)
          : undefined;
        // An object that the file has too is only passed through.
        const isMerged = isObject(written) && valueAt(file.value, path) !== undefined;
        return written === undefined || isMerged ? [] : [{ file: settingsFile!, path: ["patches", key, ...inner] }];
      };
      return { ...file, value, originOf: (path) => own.flatMap((key) => originIn(key, path))[0] };
    },
    faults: () =>
      Object.keys(patches)
        .filter((key) => !applied.has(key))
        .map((key) =>
          faultAt(
            { file: settingsFile!, path: ["patches", key], key: true },
            read.has(parse(key).path)
              ? "This patch matches nothing in its file."
              : "This patch names no file of the contract.",
            'Write it like "api.yaml#/components/schemas/Pet", with "~1" for a "/" in a key. If the file has been mended, remove it.',
          ),
        ),
  };
}

function patchedAt(value: Json, [step, ...rest]: JsonPath, patch: Json): Json {
  if (step === undefined) return merged(value, patch);
  const isRemoved = rest.length === 0 && patch === null;
  const child = (): Json => patchedAt(valueAt(value, [step])!, rest, patch);
  if (Array.isArray(value)) return value.toSpliced(Number(step), 1, ...(isRemoved ? [] : [child()]));
  return isRemoved ? merged(value, { [step]: null }) : { ...(value as object), [step]: child() };
}

/** RFC 7396. */
function merged(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const members = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, change] of Object.entries(patch)) {
    if (change === null) members.delete(key);
    else members.set(key, merged(members.get(key), change));
  }
  return Object.fromEntries(members);
}
