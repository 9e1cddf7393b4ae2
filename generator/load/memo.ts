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

/** Keeps `--watch` from growing with every edit. */
const MOST_REMEMBERED = 50_000;

/** A pure function of a text that is asked about the same texts again and again. Callers share its results. */
export function memoised<Value>(ask: (text: string) => Value): (text: string) => Value {
  const answers = new Map<string, Value>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as Value;
    if (answers.size === MOST_REMEMBERED) answers.clear();
    const answer = ask(text);
    answers.set(text, answer);
    return answer;
  };
}
