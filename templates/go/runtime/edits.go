package contract

import "slices"

func (t *tape) drop(n *node) {
	t.edits = append(t.edits, edit{node: n.index()})
}

func (t *tape) dropMember(object *node, key string) {
	t.edits = append(t.edits, edit{node: object.index(), member: true, key: key})
}

// An editor applies edits by path and in order, so a later edit can reach into what an earlier one
// put. Its values are free-form, except that an untouched one is still its *node.
type editor struct {
	*tape
	document any
	places   []place
}

type place struct{ parent, position uint32 }

// A gap is a removed item. It stays until the end, so that positions hold.
type gap struct{}

// edited gives the canonical text of the document with the recorded edits applied.
func (t *tape) edited() []byte {
	e := editor{t, t.root(), make([]place, len(t.nodes))}
	for i := range t.nodes {
		if n := &t.nodes[i]; n.kind >= kindArray {
			for position, m := uint32(0), t.first(n); m != nil; position, m = position+1, t.next(n, m) {
				e.places[m.index()] = place{uint32(i), position}
			}
		}
	}
	for _, change := range t.edits {
		e.apply(change)
	}
	t.edits = nil
	return e.appendValue(make([]byte, 0, len(t.text)), e.document)
}

func (e *editor) apply(change edit) {
	if change.member {
		if members, ok := e.reach(change.node).(map[string]any); ok && change.sets {
			members[change.key] = change.value
		} else {
			delete(members, change.key)
		}
	} else if change.node == 0 {
		e.document = nil
	} else {
		e.replace(change.node, func(any) any { return gap{} })
	}
}

// reach opens the value that now stands where a node stood, or gives nil.
func (e *editor) reach(index uint32) any {
	if index == 0 {
		e.document = e.opened(e.document)
		return e.document
	}
	return e.replace(index, e.opened)
}

func (e *editor) replace(index uint32, with func(any) any) (value any) {
	at := e.places[index]
	inList := e.nodes[at.parent].isArray()
	switch holder := e.reach(at.parent).(type) {
	case []any:
		if inList && int(at.position) < len(holder) {
			value = with(holder[at.position])
			holder[at.position] = value
		}
	case map[string]any:
		key := string(e.key(&e.nodes[index]))
		if old, ok := holder[key]; ok && !inList {
			value = with(old)
			holder[key] = value
		}
	}
	return value
}

func (e *editor) opened(value any) any {
	if n, ok := value.(*node); ok && n.kind >= kindArray {
		return e.shallow(n, func(m *node) any { return m })
	}
	return value
}

func (e *editor) appendValue(out []byte, value any) []byte {
	switch v := value.(type) {
	case *node:
		return e.appendCanonical(out, v)
	case []any:
		out = append(out, '[')
		for _, item := range v {
			if item != (gap{}) {
				out = append(e.appendValue(out, item), ',')
			}
		}
		return closeWith(out, ']')
	case map[string]any:
		keys := make([]string, 0, len(v))
		for key, member := range v {
			if member != (gap{}) {
				keys = append(keys, key)
			}
		}
		slices.SortFunc(keys, compareKeys[string])
		out = append(out, '{')
		for _, key := range keys {
			out = append(appendQuoted(out, []byte(key)), ':')
			out = append(e.appendValue(out, v[key]), ',')
		}
		return closeWith(out, '}')
	}
	text, _ := canonicalOf(value)
	return append(out, text...)
}

// rewrite runs a check that records edits, where an issue is a refusal with the given code. It then
// scans the edited document onto the tape, which is left alone if nothing changed and more is to come.
func (t *tape) rewrite(code string, run check, last bool) error {
	t.forget()
	if err := t.runStages([]stage{{code, run}}); err != nil || len(t.edits) == 0 && !last {
		return err
	}
	text := t.edited()
	t.reset()
	return t.scan(text)
}
