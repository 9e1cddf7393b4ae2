import { existsSync } from "node:fs";
import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { PAGES, tokensOf } from "./pages.js";

function linksOf(page: string): { path: string; anchor: string | undefined }[] {
  return tokensOf(page)
    .flatMap((token): string[] => (token.type === "link" || token.type === "image" ? [token.href] : []))
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [path, anchor] = href.split("#");
      return { path: path ? posix.join(posix.dirname(page), path) : page, anchor };
    });
}

function anchorsOf(page: string): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(page).flatMap((token) => (token.type === "heading" ? [slugger.slug(token.text)] : []));
}

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) => !existsSync(packagePath(path)) || (anchor !== undefined && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  const linked = new Set(["README.md", ...linksOf("README.md").map(({ path }) => path)]);
  expect(PAGES.filter((page) => !linked.has(page))).toEqual([]);
});
