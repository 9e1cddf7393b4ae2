import { isObject, pointerOf, type Json, type JsonPath } from "../../generator/load/json.js";
import type { Contract } from "../../generator/load/contract.js";

const UNORDERED = ["type", "enum", "required", "allOf", "anyOf", "oneOf"];

/** A one-file contract's schema with all keys reversed, and each list whose order means nothing unless a `$ref` points into it. */
export function reordered({ files: [file], schemas }: Contract): Json {
  const targets = schemas.flatMap(({ refs = [] }) => refs.map(({ place }) => pointerOf(place.path)));
  const lists = new Set(
    schemas
      .flatMap(({ place }) =>
        place.file === file ? UNORDERED.map((keyword) => pointerOf([...place.path, keyword])) : [],
      )
      .filter((list) => !/Of$/.test(list) || !targets.some((target) => target.startsWith(`${list}/`))),
  );
  function reverse(value: Json, path: JsonPath): Json {
    if (Array.isArray(value)) {
      const items = value.map((item, index) => reverse(item, [...path, index]));
      return lists.has(pointerOf(path)) ? items.reverse() : items;
    }
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value)
        .reverse()
        .map(([key, member]) => [key, reverse(member, [...path, key])]),
    );
  }
  return reverse(file!.value, []);
}
