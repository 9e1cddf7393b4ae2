package contract

import "slices"

// topLevelStrings gives only the peekable keys, unless those are nil.
func topLevelStrings(data []byte, peekable []string) map[string]string {
	t := newTape()
	defer t.release()
	found := map[string]string{}
	if t.scan(data) != nil || !t.root().isObject() {
		return found
	}
	for m := t.first(t.root()); m != nil; m = t.next(t.root(), m) {
		if m.isString() && (peekable == nil || slices.Contains(peekable, string(t.key(m)))) {
			found[string(t.key(m))] = string(t.bytes(m))
		}
	}
	return found
}

func (f *form) migrate(data []byte, gates []stage, rewrites []*check, into any) error {
	t := newTape()
	defer t.release()
	if err := t.scan(data); err != nil {
		return err
	}
	if err := t.runStages(gates); err != nil {
		return err
	}
	for i, c := range rewrites {
		if err := f.rewrite(t, "validation_error", c, i == len(rewrites)-1); err != nil {
			return err
		}
	}
	return f.build(t, f.codecOf(into), addressOf(into))
}
