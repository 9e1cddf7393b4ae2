import { isObject, type Json } from "../load/json.js";
import { indentedJson } from "../targets/json-layout.js";

const WIDTH = 100;

/** A schema as people lay it out, with what is short and flat on one line. */
export function layOut(schema: Json): string {
  return indentedJson(schema, (value, line, column) => {
    const isRecord = isObject(value) && isObject(value.properties);
    const isFlat = !line.includes("\n") && Object.values(value).filter(isObject).length < 2;
    return value !== schema && !isRecord && isFlat && column + line.length < WIDTH;
  });
}
