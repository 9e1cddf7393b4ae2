package contract

import (
	"bytes"
	"hash/maphash"
	"math/bits"
)

// Up to this many members, searching an object is faster than hashing its keys.
const fewEntries = 24

// No sender knows the seed, so none can aim for collisions.
var hashSeed = maphash.MakeSeed()

func hashText(text []byte) uint64 {
	return maphash.Bytes(hashSeed, text)
}

// A table is a hash table of nodes, as their indexes. The root is no entry of anything, so 0 is a free slot.
type table []uint32

// newTable has room for so many nodes, and reuses the memory of an old one.
func newTable(old table, count int) table {
	return append(old[:0], make(table, 1<<bits.Len(uint(2*count)))...)
}

// find gives the slot of the entry that is wanted, or else the free slot for it.
func (slots table) find(hash uint64, isWanted func(entry uint32) bool) *uint32 {
	for ; ; hash++ {
		if slot := &slots[hash&uint64(len(slots)-1)]; *slot == 0 || isWanted(*slot) {
			return slot
		}
	}
}

func (t *tape) slotOfKey(slots table, key []byte) *uint32 {
	return slots.find(hashText(key), func(m uint32) bool { return bytes.Equal(t.key(&t.nodes[m]), key) })
}

// A keyIndex finds the members of a large object.
type keyIndex struct {
	slots   table
	longest int
}

// lookUp is member for a caller that may ask for every key in turn. A long key costs no more than the object.
func (t *tape) lookUp(object *node, key []byte) *node {
	if object.size() <= fewEntries {
		for m := t.first(object); m != nil; m = t.next(object, m) {
			if bytes.Equal(t.key(m), key) {
				return m
			}
		}
	} else if index := t.keyIndexOf(object); len(key) <= index.longest {
		if found := *t.slotOfKey(index.slots, key); found != 0 {
			return &t.nodes[found]
		}
	}
	return &absentNode
}

func (t *tape) keyIndexOf(object *node) keyIndex {
	index, known := t.keyIndexes[object.index()]
	if known {
		return index
	}
	index.slots = newTable(nil, object.size())
	for m := t.first(object); m != nil; m = t.next(object, m) {
		*t.slotOfKey(index.slots, t.key(m)) = m.index()
		index.longest = max(index.longest, int(m.keySize))
	}
	if t.keyIndexes == nil {
		t.keyIndexes = map[uint32]keyIndex{}
	}
	t.keyIndexes[object.index()] = index
	return index
}
