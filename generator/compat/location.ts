import { faultAt, type Place } from "../load/fault.js";
import type { Location } from "./report.js";

export function locate(place: Place | undefined): Location | undefined {
  if (place === undefined) return undefined;
  const { file, line, column } = faultAt(place, "", "");
  return { file, line, column };
}
