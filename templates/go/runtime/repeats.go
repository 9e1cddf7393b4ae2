package contract

import "bytes"

// overwriteEarlier marks the members from first on that have the key of the member at latest.
func (t *tape) overwriteEarlier(first, latest uint32) {
	key := t.key(&t.nodes[latest])
	for i := first; i < latest; i = t.nodes[i].end {
		if m := &t.nodes[i]; int(m.keySize) == len(key) && bytes.Equal(t.key(m), key) {
			m.isPassedOver, t.hasDuplicates = true, true
		}
	}
}

// overwriteAll marks each member of a large object whose key comes again.
func (t *tape) overwriteAll(object *node) {
	t.slots = newTable(t.slots, object.size())
	for m := t.first(object); m != nil; m = t.next(object, m) {
		slot := t.slotOfKey(t.slots, t.key(m))
		if *slot != 0 {
			t.nodes[*slot].isPassedOver, t.hasDuplicates = true, true
		}
		*slot = m.index()
	}
}

// dropOverwritten moves the value at from down to the index to, without its overwritten members,
// and gives its new end.
func (t *tape) dropOverwritten(from, to uint32) uint32 {
	n := t.nodes[from]
	end, count := to+1, 0
	for child := from + 1; child < n.end; {
		after := t.nodes[child].end
		if !t.nodes[child].isPassedOver {
			end = t.dropOverwritten(child, end)
			count++
		}
		child = after
	}
	if n.kind >= kindArray {
		n.bits = pair(int(to), count)
	}
	n.end = end
	t.nodes[to] = n
	return end
}
