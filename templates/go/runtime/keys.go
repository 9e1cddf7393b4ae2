package contract

import (
	"encoding/binary"
	"math/bits"
)

// A keyTable finds the position of one of a contract's own keys. It is mostly empty, and never grows,
// so no sender can make a search long.
type keyTable struct {
	slots []keySlot
	keys  []string
}

type keySlot struct {
	head, tail uint64
	// after is one more than the key's position, or 0 if the slot is empty.
	size, after uint32
}

// endsOf gives the first and the last eight bytes of a part of a text, which tell it from nearly every other
// without a loop. It needs room for eight bytes from the start of the part, however short that is.
func endsOf(text []byte, at, size uint32) (head, tail uint64) {
	if head = wordAt(text, int(at)); size > 8 {
		return head, wordAt(text, int(at+size-8))
	}
	return head & lowBytes[size], 0
}

var lowBytes = [9]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

// The multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15

func hashOfEnds(head, tail uint64) int {
	return int((head + 3*tail) * goldenRatio >> 40)
}

// shortHash takes the word at the start of a key.
func shortHash(head uint64, size uint32) uint8 {
	return uint8((head&(1<<(8*size)-1) + uint64(size)) * goldenRatio >> 56)
}

// A shortKey is a key of up to 16 bytes, in the form that is quickest to compare. That of a longer key fits no member.
type shortKey struct {
	words, masks [2]uint64
	size         uint32
}

func shortKeyOf(key string) shortKey {
	size, text := uint32(len(key)), []byte(key+padding)
	masks := [2]uint64{lowBytes[min(size, 8)], lowBytes[min(size, 16)-min(size, 8)]}
	if size > 16 {
		size = maxText
	}
	return shortKey{[2]uint64{wordAt(text, 0), wordAt(text, 8)}, masks, size}
}

func (key *shortKey) fits(text []byte, m *node) bool {
	at := uint64(m.keyAt)
	start := text[at : at+16 : at+16]
	first, second := binary.LittleEndian.Uint64(start), binary.LittleEndian.Uint64(start[8:])
	return m.keySize == key.size && first&key.masks[0] == key.words[0] && second&key.masks[1] == key.words[1]
}

func padded(text string) []byte {
	return append(make([]byte, 0, len(text)+8), text...)
}

func newKeyTable(keys []string) keyTable {
	slots := make([]keySlot, 1<<bits.Len(uint(4*len(keys))))
	for i, key := range keys {
		head, tail := endsOf(padded(key), 0, uint32(len(key)))
		at := hashOfEnds(head, tail)
		for slots[at&(len(slots)-1)].after != 0 {
			at++
		}
		slots[at&(len(slots)-1)] = keySlot{head, tail, uint32(len(key)), uint32(i + 1)}
	}
	return keyTable{slots, keys}
}

// glance is find for a key that its first slot settles. It is small enough to be inlined.
func (known *keyTable) glance(head, tail uint64, size uint32) (position int, isSure bool) {
	slot := &known.slots[hashOfEnds(head, tail)&(len(known.slots)-1)]
	return int(slot.after) - 1, slot.head == head && slot.tail == tail && slot.size == size && size <= 16 || slot.after == 0
}

// find takes a text with room after it, as all on a tape have. It gives -1 for a key that is not there.
func (known *keyTable) find(text []byte) int {
	head, tail := endsOf(text, 0, uint32(len(text)))
	for at := hashOfEnds(head, tail); ; at++ {
		slot := &known.slots[at&(len(known.slots)-1)]
		position := int(slot.after) - 1
		if position < 0 || slot.head == head && slot.tail == tail && int(slot.size) == len(text) &&
			(len(text) <= 16 || known.keys[position] == string(text)) {
			return position
		}
	}
}

// positionOf is find for a string that has no room after it.
func (t *tape) positionOf(text string, known *keyTable) int {
	t.scratch = append(append(t.scratch[:0], text...), padding...)
	return known.find(t.scratch[:len(text)])
}
