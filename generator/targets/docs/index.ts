import type { GeneratedFile, Request } from "../target.js";
import type { Code } from "./code.js";
import { markdownFiles } from "./markdown.js";
import { pageFile } from "./page.js";

/** The contract, for people to read: as Markdown, and as one page for a browser. */
export function docs(request: Request, code: Code): GeneratedFile[] {
  return [...markdownFiles(request), pageFile(request, code)];
}
