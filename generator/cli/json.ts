import { jsonText } from "../load/json.js";
import { printable, write } from "./terminal.js";

/** Whether the list has begun, and whether it has an item yet. */
let isOpen = false;
let hasItems = false;

/**
 * Under `--json`, adds items, as JSON texts, to a list that is too long to hold in memory. The list becomes the member
 * `key` of the command's one value, whether that ends as a report or as a failure. A run has at most one such list.
 */
export async function streamJson(key: string, items: string[]): Promise<void> {
  const start = isOpen ? "" : `{${JSON.stringify(key)}:[`;
  const comma = hasItems && items.length > 0 ? "," : "";
  isOpen = true;
  hasItems ||= items.length > 0;
  await write(printable(start + comma + items.join(",")));
}

/** Writes the command's one value, or the rest of it. It has at least the member `ok`. */
export async function finishJson(value: object): Promise<void> {
  const text = printable(jsonText(value));
  await write(isOpen ? `],${text.slice(1)}\n` : `${text}\n`);
}
