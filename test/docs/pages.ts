import { readdirSync, readFileSync } from "node:fs";
import { marked, type Token } from "marked";
import { packagePath } from "../../generator/load/package.js";

/** Every page of the manual, by its path in the repository. */
export const PAGES: string[] = [
  "README.md",
  "CHANGELOG.md",
  ...["docs", "docs/guides"].flatMap((folder) =>
    readdirSync(packagePath(folder))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `${folder}/${name}`),
  ),
  ...readdirSync(packagePath("docs/examples")).map((name) => `docs/examples/${name}/README.md`),
];

export interface Snippet {
  language: string;
  text: string;
  /** The path in backticks that ends the sentence before it, as in "Create `read.ts`:". */
  file: string | undefined;
}

/** A page's tokens at every depth, in reading order. */
export function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(packagePath(page), "utf8")), (token) => void tokens.push(token));
  return tokens;
}

export function snippetsOf(page: string): Snippet[] {
  const blocks = marked.lexer(readFileSync(packagePath(page), "utf8")).filter(({ type }) => type !== "space");
  return blocks.flatMap((block, index) => {
    if (block.type !== "code") return [];
    const file = /`(\S+)`:\s*$/.exec(blocks[index - 1]?.raw ?? "")?.[1];
    return [{ language: block.lang, text: `${block.text}\n`, file }];
  });
}

/** The one snippet of a page that holds `phrase`. */
export function snippet(page: string, phrase: string): string {
  const found = snippetsOf(page).filter(({ text }) => text.includes(phrase));
  if (found.length !== 1) throw new Error(`${page} has ${found.length} snippets with ${JSON.stringify(phrase)}.`);
  return found[0]!.text;
}

export function literally(text: string): string {
  return text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** The commands of a transcript, each with a pattern for all that it prints. A line of `...` stands for any lines, and `…` for any text in one. */
export function commandsOf(transcript: string): { command: string; output: RegExp }[] {
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [command, ...lines] = part.trimEnd().split("\n");
      const patterns = lines.map((line) =>
        line === "..." ? "(?:.*\\n)*?" : `${literally(line).replaceAll("…", ".*")}\\n`,
      );
      return { command: command!, output: new RegExp(`^${patterns.join("")}$`) };
    });
}
