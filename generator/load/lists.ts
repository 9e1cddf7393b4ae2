/** As `list.flatMap(each)`, which takes V8 several times as long. For code that runs once for each schema, step or field. */
export function flatMap<Item, Result>(
  list: readonly Item[],
  each: (item: Item, index: number) => readonly Result[],
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < list.length; index++) {
    const found = each(list[index]!, index);
    for (let at = 0; at < found.length; at++) results.push(found[at]!);
  }
  return results;
}
