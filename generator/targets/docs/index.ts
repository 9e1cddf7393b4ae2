import type { GeneratedFile, Request } from "../target.js";
import { catalogueOf } from "./catalogue.js";
import type { Code } from "./code.js";
import { markdownFiles } from "./markdown.js";
import { pageFile } from "./page.js";

/** The contract, for people to read: as Markdown, and as one page for a browser. */
export function docs({ model, contract, output }: Request, code: Code): GeneratedFile[] {
  const catalogue = catalogueOf(model, contract);
  return [...markdownFiles(catalogue, output), pageFile(catalogue, code, output)];
}
