/** `reference` against `base`, split at the fragment. */
export function resolveUri(reference: string, base: string): { uri: string; fragment: string } | undefined {
  const split = reference.indexOf("#");
  const [address, fragment] = split < 0 ? [reference, ""] : [reference.slice(0, split), reference.slice(split + 1)];
  const uri = address === "" ? base : resolveAddress(address, base);
  if (uri === undefined) return undefined;
  const decoded = fragment.replace(/(%[0-9a-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
  );
  return { uri, fragment: decoded };
}

function resolveAddress(address: string, base: string): string | undefined {
  if (URL.canParse(address, base)) return new URL(address, base).href;
  // RFC 3986 resolves against a base such as a URN too, which `URL` does only once its path starts with a slash.
  const rooted = base.replace(/:(?!\/)/, ":/");
  if (!URL.canParse(address, rooted)) return undefined;
  const { href } = new URL(address, rooted);
  return address.startsWith("/") ? href : href.replace(":/", ":");
}
