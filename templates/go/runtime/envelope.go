package contract

func topLevelStrings(data []byte) map[string]string {
	t := newTape()
	defer t.release()
	found := map[string]string{}
	if t.scan(data) != nil || !t.root().isObject() {
		return found
	}
	for m := t.first(t.root()); m != nil; m = t.next(t.root(), m) {
		if m.isString() {
			found[string(t.key(m))] = string(t.bytes(m))
		}
	}
	return found
}

func (e *entry) migrate(data []byte, gates []stage, rewrites []check, read reader) error {
	t := newTape()
	defer t.release()
	if err := t.scan(data); err != nil {
		return err
	}
	if err := t.runStages(gates); err != nil {
		return err
	}
	for i, run := range rewrites {
		if err := t.rewrite("validation_error", run, i == len(rewrites)-1); err != nil {
			return err
		}
	}
	return e.build(t, read)
}
