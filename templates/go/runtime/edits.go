package contract

import "slices"

func (t *tape) drop(n *node) {
	t.edits = append(t.edits, edit{node: n.index()})
}

func (t *tape) dropMember(object *node, key string) {
	t.edits = append(t.edits, edit{node: object.index(), member: true, key: key})
}

// rewrite runs a check that records edits, and leaves the edited document on the tape. An issue is
// a refusal with the given code.
func (t *tape) rewrite(code string, run check) error {
	t.forget()
	if err := t.runStages([]stage{{code, run}}); err != nil || len(t.edits) == 0 {
		return err
	}
	edits := make(map[uint32][]edit, len(t.edits))
	for _, e := range t.edits {
		edits[e.node] = append(edits[e.node], e)
	}
	edited := newTape()
	defer edited.release()
	if isDropped(edits, t.root()) {
		edited.writeNull()
	} else {
		edited.copyFrom(t, t.root(), edits)
	}
	if err := edited.finish(); err != nil {
		return err
	}
	t.nodes, edited.nodes = edited.nodes, t.nodes
	t.text, edited.text = edited.text, t.text
	t.hasWide, t.staleOutput, t.readState = edited.hasWide, true, readState{}
	t.checkState.reset()
	t.reportState.reset()
	return nil
}

func isDropped(edits map[uint32][]edit, n *node) bool {
	return slices.ContainsFunc(edits[n.index()], func(e edit) bool { return !e.member })
}

func (t *tape) copyFrom(source *tape, n *node, edits map[uint32][]edit) {
	switch n.kind {
	case kindNull:
		t.writeNull()
	case kindBoolean:
		t.writeBoolean(n.isTrue())
	case kindString:
		t.writeString(source.string(n))
	case kindArray:
		if list := t.open('['); list >= 0 {
			for m := source.first(n); m != nil; m = source.next(n, m) {
				if !isDropped(edits, m) {
					t.copyFrom(source, m, edits)
				}
			}
			t.close(list)
		}
	case kindObject:
		if object := t.open('{'); object >= 0 {
			t.copyMembers(source, n, edits)
			t.close(object)
		}
	default:
		t.writeNumber(n)
	}
}

func (t *tape) copyMembers(source *tape, object *node, edits map[uint32][]edit) {
	latest := map[string]edit{}
	for _, e := range edits[object.index()] {
		latest[e.key] = e
	}
	for m := source.first(object); m != nil; m = source.next(object, m) {
		key := source.keyString(m)
		if _, edited := latest[key]; !edited && !isDropped(edits, m) {
			t.writeKey(key)
			t.copyFrom(source, m, edits)
		}
	}
	for key, e := range latest {
		if e.sets && t.writeKey(key) {
			t.writeAny(e.value)
		}
	}
}
