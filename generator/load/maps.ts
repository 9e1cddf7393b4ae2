interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What `known` holds for `key`, which is made on first use. */
export function remember<Key, Value>(known: Store<Key, Value>, key: Key, make: () => Value): Value {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = make()));
  return value;
}

/** The items under each of their keys, in order. An item without a key is left out. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key | undefined): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) remember(groups, key, (): Item[] => []).push(item);
  }
  return groups;
}

/** As `groupBy`, for items that have any number of keys. */
export function groupByEach<Key, Item>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) for (const key of keysOf(item)) remember(groups, key, (): Item[] => []).push(item);
  return groups;
}

/** How often each item occurs. */
export function countsOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Adds the item under the key, and says whether it was new. */
export function addIfNew<Key>(known: Map<Key, Set<unknown>>, key: Key, item: unknown): boolean {
  const items = remember(known, key, () => new Set());
  const before = items.size;
  return items.add(item).size > before;
}
