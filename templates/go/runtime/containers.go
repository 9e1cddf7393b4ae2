package contract

import "slices"

// open starts a list or object and gives its index, or -1 if it must not be entered.
func (t *tape) open(bracket byte) int {
	if t.depth == maxDepth {
		t.stop(&wireDepth)
	} else if len(t.text) > maxText/2 {
		t.stop(&wireSize)
	}
	if t.stopped != nil {
		return -1
	}
	t.depth++
	t.text = append(t.text, bracket)
	t.push(containerKind(bracket), 0)
	return len(t.nodes) - 1
}

// written counts the entries of an open list or object.
func (t *tape) written(index int) (count int) {
	for i := index + 1; i < len(t.nodes); i = int(t.nodes[i].end) {
		count++
	}
	return count
}

// reach marks the gap, if there is one, before the item of a tuple at position.
func (t *tape) reach(list, position int) {
	for count := t.written(list); count < position; count++ {
		t.writeFlaw()
	}
}

func (t *tape) close(index int) {
	n := &t.nodes[index]
	n.end, n.bits = uint32(len(t.nodes)), pair(index, t.written(index))
	t.depth--
	bracket := byte(']')
	if n.isObject() {
		bracket = '}'
	}
	t.text = append(closeWith(t.text, bracket), ',')
}

func writeList[T any](t *tape, items []T, write func(*T, *tape)) {
	if list := t.open('['); list >= 0 {
		for i := range items {
			write(&items[i], t)
		}
		t.close(list)
	}
}

func writeMap[K ~string, V any](t *tape, members map[K]V, write func(*V, *tape)) {
	if object := t.open('{'); object >= 0 {
		t.nodes[object].isMap = true
		writeMembers(t, object, members, write)
		t.close(object)
	}
}

// writeMembers writes a map's entries into an open object, which declares the keys in fields.
func writeMembers[K ~string, V any](t *tape, object int, members map[K]V, write func(*V, *tape), fields ...string) {
	if len(members) == 0 {
		return
	}
	base := len(t.keys)
	for key := range members {
		t.keys = append(t.keys, string(key))
	}
	var value V
	for _, key := range t.sortKeys(object, base) {
		if t.startMember(object, key, fields) {
			value = members[K(key)]
			write(&value, t)
		}
	}
	t.dropKeys(base)
}

func (t *tape) sortKeys(object, base int) []string {
	keys := t.keys[base:]
	slices.SortFunc(keys, compareKeys[string])
	// After declared fields, the right order is left to a second pass.
	t.staleOutput = t.staleOutput || len(t.nodes) > object+1
	return keys
}

func (t *tape) dropKeys(base int) {
	clear(t.keys[base:])
	t.keys = t.keys[:base]
}

func (t *tape) startMember(object int, key string, fields []string) bool {
	what := &wireNotJSON
	if slices.Contains(fields, key) {
		what = &issue{pointerTo(key), wireShadow.keyword, wireShadow.message}
	} else if t.writeKey(key) {
		return true
	}
	t.flaws = append(t.flaws, flaw{uint32(object), what})
	return false
}
