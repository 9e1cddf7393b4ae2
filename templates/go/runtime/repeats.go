package contract

import (
	"bytes"
	"hash/maphash"
	"math/bits"
)

// Up to this many members, searching an object is faster than hashing its keys.
const fewEntries = 24

var hashSeed = maphash.MakeSeed()

// eachRepeat calls found for each of t.spans whose text comes again later, until found returns false.
func (t *tape) eachRepeat(text []byte, found func(earlier int) bool) {
	if len(t.spans) <= 8 {
		for earlier, s := range t.spans {
			for _, later := range t.spans[earlier+1:] {
				if bytes.Equal(text[s.from:s.to], text[later.from:later.to]) && !found(earlier) {
					return
				}
			}
		}
		return
	}
	mask := uint64(1)<<bits.Len(uint(2*len(t.spans))) - 1
	t.slots = append(t.slots[:0], make([]uint32, mask+1)...)
	for i, s := range t.spans {
		own := text[s.from:s.to]
		slot := maphash.Bytes(hashSeed, own) & mask
		for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
			earlier := int(t.slots[slot] - 1)
			if other := t.spans[earlier]; bytes.Equal(own, text[other.from:other.to]) {
				if !found(earlier) {
					return
				}
				break
			}
		}
		t.slots[slot] = uint32(i + 1)
	}
}

// overwriteEarlier marks the members from first on that have the key of the member at latest.
func (t *tape) overwriteEarlier(first, latest uint32) {
	key := t.key(&t.nodes[latest])
	for i := first; i < latest; i = t.nodes[i].end {
		if m := &t.nodes[i]; int(m.keySize) == len(key) && bytes.Equal(t.key(m), key) {
			m.overwritten, t.hasDuplicates = true, true
		}
	}
}

// overwriteAll marks each member of a large object whose key comes again.
func (t *tape) overwriteAll(object *node) {
	t.spans, t.order = t.spans[:0], t.order[:0]
	for m := t.first(object); m != nil; m = t.next(object, m) {
		t.spans = append(t.spans, span{m.keyAt, m.keyAt + m.keySize})
		t.order = append(t.order, m)
	}
	t.eachRepeat(t.text, func(earlier int) bool {
		t.order[earlier].overwritten, t.hasDuplicates = true, true
		return true
	})
	clear(t.order)
	t.order = t.order[:0]
}

// dropOverwritten moves the value at from down to the index to, without its overwritten members,
// and gives its new end.
func (t *tape) dropOverwritten(from, to uint32) uint32 {
	n := t.nodes[from]
	end, count := to+1, 0
	for child := from + 1; child < n.end; {
		after := t.nodes[child].end
		if !t.nodes[child].overwritten {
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

// unique reports whether no two items of a list have the same canonical text.
func (t *tape) unique(list *node) bool {
	if list.size() < 2 {
		return true
	}
	t.scratch, t.spans = t.scratch[:0], t.spans[:0]
	for m := t.first(list); m != nil; m = t.next(list, m) {
		from := len(t.scratch)
		if m.isString() {
			// No other text starts with a quote, so a string needs no escaping here.
			t.scratch = append(append(t.scratch, '"'), t.bytes(m)...)
		} else {
			t.scratch = t.appendCanonical(t.scratch, m)
		}
		t.spans = append(t.spans, span{uint32(from), uint32(len(t.scratch))})
	}
	unique := true
	t.eachRepeat(t.scratch, func(int) bool {
		unique = false
		return false
	})
	return unique
}
