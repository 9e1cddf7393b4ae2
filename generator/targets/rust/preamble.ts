// What stands above the declarations of a file: only the imports that they use, and the lints that they may trip.

/** The text of a file's declarations. */
export interface Declared {
  /** Of types and variants. */
  names: string[];
  /** Each has the type of a field, a variant or a wrapper, after a space or a bracket. */
  uses: string[];
  /** Lines of doc comments. */
  docs: string[];
  enums: { name: string; variants: string[]; mayBeLarge: boolean }[];
}

const LIST_OR_QUOTE = /^\/\/\/\s*(?:[-+*](?:\s|$)|\d+[.)](?:\s|$)|>)/;

/** Each errs on the side of allowing, as the lints change from one release of Rust to the next. */
const LINTS: Record<string, (declared: Declared) => boolean> = {
  non_camel_case_types: ({ names }) => names.some((name) => !/^[A-Z][A-Za-z\d]*$/.test(name)),
  "rustdoc::bare_urls": ({ docs }) => docs.some((line) => line.includes("://")),
  "clippy::doc_lazy_continuation": ({ docs }) => docs.some((line) => LIST_OR_QUOTE.test(line)),
  // Rust 1.82 doesn't have this one.
  "unknown_lints, clippy::doc_overindented_list_items": ({ docs }) =>
    docs.some((line) => LIST_OR_QUOTE.test(line)) && docs.some((line) => /^\/\/\/\s\s/.test(line)),
  "clippy::tabs_in_doc_comments": ({ docs }) => docs.some((line) => line.includes("\t")),
  "clippy::enum_variant_names": ({ enums }) => enums.some(({ name, variants }) => mayRepeatWord(name, variants)),
  "clippy::large_enum_variant": ({ enums }) => enums.some(({ mayBeLarge }) => mayBeLarge),
  "clippy::type_complexity": ({ uses }) => uses.some((text) => text.split(/[<(,]/).length > 5),
  "clippy::upper_case_acronyms": ({ names }) => names.some((name) => /^\P{Ll}{3,}$/u.test(name)),
};

function mayRepeatWord(name: string, variants: string[]): boolean {
  const isShared = (end: number): boolean => new Set(variants.map((variant) => variant.at(end))).size === 1;
  return variants.length >= 3 && (isShared(0) || isShared(-1) || variants.some((variant) => variant.includes(name)));
}

/** `paths` are all that the file could import. */
export function preambleOf(declared: Declared, paths: string[]): { allowed: string; imports: string[] } {
  const used = new Set(declared.uses.flatMap((text) => text.match(/(?<=[ <(])\w+/g) ?? []));
  return {
    allowed: Object.keys(LINTS)
      .filter((lint) => LINTS[lint]!(declared))
      .join(", "),
    imports: paths.filter((path) => used.has(/\w+$/.exec(path)![0])),
  };
}
