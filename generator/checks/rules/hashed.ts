import { type Node, parseExpression } from "./syntax.js";

/** The fields of `self` that a valid rule passes to `sha256`, or `all` if it passes the whole value or what can't be traced. */
export function hashedFields(source: string): string[] | "all" {
  const fields = new Set<string>();
  let isAll = false;
  const visit = (node: Node, isHashed: boolean): void => {
    if (isHashed && node.op === "select" && node.of.op === "name" && node.of.name === "self") fields.add(node.key);
    else if (isHashed && node.op === "name") isAll = true;
    else for (const child of childrenOf(node)) visit(child, isHashed || (node.op === "call" && node.name === "sha256"));
  };
  visit(parseExpression(source), false);
  return isAll ? "all" : [...fields];
}

function childrenOf(node: Node): Node[] {
  const parts: unknown[] = Object.values(node).flat(2);
  return parts.filter((part): part is Node => typeof part === "object" && part !== null && "op" in part);
}
