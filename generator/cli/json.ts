import { jsonText } from "../load/json.js";
import { printable, write } from "./terminal.js";

let open: { empty: boolean } | undefined;

/**
 * Under `--json`, adds items, as JSON texts, to a list that is too long to hold in memory. The list becomes the member
 * `key` of the command's one value, whether that ends as a report or as a failure. A run has at most one such list.
 */
export async function streamJson(key: string, items: string[]): Promise<void> {
  let text = open === undefined ? `{${JSON.stringify(key)}:[` : "";
  open ??= { empty: true };
  if (items.length > 0) {
    text += (open.empty ? "" : ",") + items.join(",");
    open.empty = false;
  }
  await write(printable(text));
}

/** Writes the command's one value, or the rest of it. */
export async function finishJson(value: object): Promise<void> {
  const text = printable(jsonText(value));
  await write(open === undefined ? `${text}\n` : `]${text === "{}" ? "" : ","}${text.slice(1)}\n`);
}
