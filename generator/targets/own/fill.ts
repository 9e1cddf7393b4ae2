import Handlebars from "handlebars";
import { capitalise, pascal, snake, wordsOf } from "../../checks/names.js";
import { faultAtOffset, FaultError } from "../../load/fault.js";
import { jsonText } from "../../load/json.js";
import { readSourceText } from "../../load/source.js";

const HELPERS: Record<string, (...values: unknown[]) => unknown> = {
  eq: (a, b) => a === b,
  json: jsonText,
  pascal: (text) => pascal(String(text)),
  camel: (text) => wordsOf(String(text)).reduce((name, word) => name + capitalise(word)),
  snake: (text) => snake(String(text)),
  upper: (text) => snake(String(text)).toUpperCase(),
};

export type Fill = (view: object) => string;

/**
 * Reads a Handlebars file that a contract's author wrote. Whatever goes wrong in it, or in one of `partials`, becomes a
 * fault located there. With `strict`, so does a name that the view lacks.
 */
export function compileOwn(path: string, strict: boolean, partials: Record<string, Fill> = {}): Fill {
  const text = readSourceText(path).replaceAll("\r\n", "\n");
  const compiled = Handlebars.compile(text, { noEscape: true, strict });
  return (view, runtime?: Handlebars.RuntimeOptions) => {
    try {
      return compiled(view, { data: runtime?.data, helpers: HELPERS, partials });
    } catch (error) {
      throw error instanceof FaultError ? error : located(path, text, error as Error);
    }
  };
}

function located(path: string, text: string, error: Error & { lineNumber?: number; column?: number }): FaultError {
  const unknown = /^"(.*?)" not defined in|^Missing helper: "(.*)"|^The partial (.*) could not/.exec(error.message);
  const name = unknown?.slice(1).find((group) => group !== undefined);
  const line = error.lineNumber ?? Number(/error on line (\d+)/.exec(error.message)?.[1]);
  const offset = Number.isNaN(line)
    ? Math.max(0, text.indexOf(name ?? ""))
    : text.split("\n", line - 1).reduce((sum, before) => sum + before.length + 1, error.column ?? 0);
  const [message, fix] =
    name !== undefined
      ? [
          `The template uses ${JSON.stringify(name)}, which isn't defined here.`,
          `{{json this}} shows what is. The helpers are ${Object.keys(HELPERS).join(", ")}; a partial is a file _NAME.hbs.`,
        ]
      : [`The template can't be filled in: ${error.message.split("\n").at(-1)}`, "Correct the Handlebars syntax."];
  return new FaultError([faultAtOffset({ path, text }, Math.min(offset, text.length), message, fix)]);
}
