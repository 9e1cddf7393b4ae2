/** How a format writes each kind of text. Each function takes raw text, and gives what is safe in that format. */
export interface Markup {
  /** Words in the middle of a sentence. */
  words(raw: string): string;
  /** A message or a sentence of ours, in which backticks mark code. Nothing else is markup. */
  text(raw: string): string;
  code(raw: string): string;
  /** Code that is a constraint or an expression. */
  limit(raw: string): string;
  link(type: string): string;
  /** An author's Markdown, with its paragraphs and lists. */
  prose(markdown: string): string;
  /** The same inside a row. */
  rowProse(markdown: string): string;
}

/** Writes what stands between backticks with `code`, and the rest with `plain`. */
export function withCode(text: string, plain: (text: string) => string, code: (text: string) => string): string {
  const pieces = text.split(/(?<!`)`([^`]+)`(?!`)/);
  return pieces.map((piece, index) => (index % 2 === 1 ? code(piece) : plain(piece))).join("");
}
