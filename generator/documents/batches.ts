/** The items in order, in lists that each end once their sizes reach `limit`. Items are taken only as lists are. */
export function* batchesOf<Item>(
  items: Iterable<Item>,
  limit: number,
  sizeOf: (item: Item) => number,
): Generator<Item[]> {
  let batch: Item[] = [];
  let size = 0;
  for (const item of items) {
    batch.push(item);
    size += sizeOf(item);
    if (size < limit) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}
