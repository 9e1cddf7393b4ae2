import markdownIt, { type MarkdownIt, type StateInline, type Token } from "markdown-it";

/** Reads descriptions as Markdown without HTML or images. Its tokens are all that either format makes markup of. */
export interface Prose {
  tokens(text: string): Token[];
  html(text: string): string;
}

/** The address of a type, if there is one of that name. */
export type Addresses = ReadonlyMap<string, string>;

const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;
const JSDOC_LINK = /\{@link(?:code|plain)?\s+([^\s|{}]{1,500})(?:[\s|]([^{}]{0,500}))?\}/y;

export function createProse(addresses: Addresses): Prose {
  const parser: MarkdownIt = markdownIt({ html: false, linkify: true }).disable(["image", "hr"]);
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  parser.inline.ruler.push("jsdoc_link", (state, silent) => readJsdocLink(state, silent, addresses));
  const tokens = (text: string): Token[] => {
    const blocks = parser.parse(text.toWellFormed(), {});
    for (const block of blocks) {
      block.children?.forEach(keepUnderscores);
      if (block.children) dropDeadLinks(block.children);
      // A description's heading is no part of the outline of the docs.
      if (block.type.startsWith("heading_")) block.tag = "h4";
      if (block.type === "fence") block.info = "";
    }
    return blocks;
  };
  return { tokens, html: (text) => parser.renderer.render(tokens(text), parser.options, {}).trim() };
}

/** `{@link Type}`, `{@link Type.field}` and `{@link Type | a label}`, as schemas made from TypeScript have them. */
function readJsdocLink(state: StateInline, silent: boolean, addresses: Addresses): boolean {
  JSDOC_LINK.lastIndex = state.pos;
  const match = JSDOC_LINK.exec(state.src);
  if (match === null || JSDOC_LINK.lastIndex > state.posMax) return false;
  state.pos = JSDOC_LINK.lastIndex;
  if (silent) return true;

  const [target, gluedLabel] = unglue(match[1]!, addresses);
  const label = match[2]?.replace(/^[\s|]+/, "").trim() || gluedLabel;
  const href = WEB_ADDRESS.test(target) ? state.md.normalizeLink(target) : addresses.get(target.split(/[.#]/)[0]!);
  const isLinked = href !== undefined && state.linkLevel === 0;
  if (isLinked) Object.assign(state.push("link_open", "a", 1), { attrs: [["href", href]], markup: "jsdoc" });
  if (label) state.push("text", "", 0).content = label;
  else state.push("code_inline", "code", 0).content = target;
  if (isLinked) state.push("link_close", "a", -1);
  return true;
}

/** Some converters drop the bar of `{@link ListRequest | items/list}`, and leave `ListRequestitems/list`. */
function unglue(target: string, addresses: Addresses): [target: string, label?: string] {
  for (let end = target.indexOf("/") - 1; end > 0; end--) {
    if (addresses.has(target.slice(0, end))) return [target.slice(0, end), target.slice(end)];
  }
  return [target];
}

/** In a schema, `__proto__` is far more often a name than bold text. */
function keepUnderscores(token: Token): void {
  if (token.type.startsWith("strong_") && token.markup === "__") makeText(token, "__");
}

/** A relative address means nothing here, and other schemes aren't safe. Either is shown after its label. */
function dropDeadLinks(inline: Token[]): void {
  let dead: string | undefined;
  for (const token of inline) {
    if (token.type === "link_open") {
      const href = String(token.attrGet("href"));
      dead = token.markup === "jsdoc" || WEB_ADDRESS.test(href) ? undefined : token.info === "auto" ? "" : href;
      if (dead !== undefined) makeText(token, "");
    } else if (token.type === "link_close" && dead !== undefined) makeText(token, dead && ` (${dead})`);
  }
}

function makeText(token: Token, content: string): void {
  Object.assign(token, { type: "text", tag: "", nesting: 0, attrs: null, content });
}
