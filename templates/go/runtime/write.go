package contract

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"
)

// The writer makes the canonical text and the tape of a Go value in one pass. Nodes point into that
// text. Each value is followed by a comma, which a closing bracket replaces.
type writeState struct {
	// The key of the next node.
	keyAt, keySize uint32
	depth          int
	// The pointers and interfaces being followed, which can form a cycle without any nesting.
	hops int
	// Ends the writing.
	overLimit *issue
	flaws     []flaw
	// The keys and strings that the output has only in escaped form, and the nodes that need them.
	originals   []byte
	escapedKeys []uint32
	escaped     []uint32
	outputSize  int
	// The text is not the canonical text of the nodes.
	staleOutput bool
	// Sensitive values are replaced.
	masking bool
	keys    []string
}

// A flaw is a part of a Go value that JSON can't hold.
type flaw struct {
	node  uint32
	issue issue
}

func (s *writeState) reset() {
	if s.overLimit != nil || s.flaws != nil {
		s.overLimit, s.flaws = nil, nil
	}
	s.staleOutput, s.masking = false, false
	s.originals, s.escapedKeys, s.escaped = s.originals[:0], s.escapedKeys[:0], s.escaped[:0]
}

func (t *tape) finish() error {
	if len(t.text)+len(t.originals) > maxText {
		t.stop(&wireSize)
	}
	if t.overLimit != nil {
		return limitError(*t.overLimit)
	}
	t.outputSize = len(t.text) - 1
	base := uint32(len(t.text))
	t.text = append(t.text, t.originals...)
	for _, i := range t.escapedKeys {
		t.nodes[i].keyAt += base
	}
	for _, i := range t.escaped {
		t.nodes[i].bits += uint64(base) << 32
	}
	return nil
}

func (t *tape) output() []byte {
	if t.staleOutput {
		return t.canonical(t.root())
	}
	return t.text[:t.outputSize]
}

func (t *tape) stop(why *issue) {
	if t.overLimit == nil {
		t.overLimit = why
	}
}

func (t *tape) push(k kind, bits uint64) {
	t.nodes = append(t.nodes, node{bits, uint32(len(t.nodes) + 1), t.keyAt, t.keySize, k, false})
}

// field starts a member. Its key needs no escaping, and is given with its quotes and colon.
func (t *tape) field(quoted string) {
	t.keyAt, t.keySize = uint32(len(t.text)+1), uint32(len(quoted)-3)
	t.text = append(t.text, quoted...)
}

// writeKey starts a member, unless its key is not UTF-8.
func (t *tape) writeKey(key string) bool {
	at, form := t.appendString(key, ':')
	if form == formInvalid {
		return false
	}
	t.keyAt, t.keySize = uint32(at), uint32(len(key))
	if form == formEscaped {
		t.escapedKeys = append(t.escapedKeys, uint32(len(t.nodes)))
	}
	return true
}

func (t *tape) writeString(s string) {
	at, form := t.appendString(s, ',')
	if form == formInvalid {
		t.writeFlaw()
		return
	}
	if form == formEscaped {
		t.escaped = append(t.escaped, uint32(len(t.nodes)))
	}
	t.push(kindString, pair(at, len(s)))
}

const (
	formPlain = iota
	formEscaped
	formInvalid
)

// appendString gives the offset of s: in the text if it is plain, and among the originals if it is escaped.
func (t *tape) appendString(s string, after byte) (at, form int) {
	start := len(t.text)
	if start+len(s)+16 > cap(t.text) {
		t.text = slices.Grow(t.text, start+len(s)+16)
	}
	room := t.text[start+1 : start+len(s)+16]
	copy(room, s)
	// Spaces fill the last word, so that whole words can be tested.
	binary.LittleEndian.PutUint64(room[len(s):], everyByte*' ')
	var special, all uint64
	for i := 0; i < len(s); i += 8 {
		w := binary.LittleEndian.Uint64(room[i:])
		special, all = special|specialBytes(w), all|w
	}
	if all&(everyByte*0x80) != 0 && !utf8.ValidString(s) {
		return 0, formInvalid
	}
	if special != 0 {
		at = len(t.originals)
		t.originals = append(t.originals, s...)
		t.text = append(appendQuoted(t.text, t.originals[at:]), after)
		return at, formEscaped
	}
	t.text = t.text[:start+len(s)+3]
	t.text[start], room[len(s)], room[len(s)+1] = '"', '"', after
	return start + 1, formPlain
}

func (t *tape) writeNull() {
	t.text = append(t.text, "null,"...)
	t.push(kindNull, 0)
}

func (t *tape) writeBoolean(value bool) {
	if value {
		t.text = append(t.text, "true,"...)
		t.push(kindBoolean, 1)
	} else {
		t.text = append(t.text, "false,"...)
		t.push(kindBoolean, 0)
	}
}

func (t *tape) writeNumber(n *node) {
	t.hasWide = t.hasWide || n.isWide()
	t.text = append(appendNumber(t.text, n), ',')
	t.push(n.kind, n.bits)
}

func (t *tape) writeSigned(value int64) {
	var n node
	n.setSigned(value)
	t.writeNumber(&n)
}

func (t *tape) writeUnsigned(value uint64) {
	var n node
	n.setExact(false, value)
	t.writeNumber(&n)
}

func (t *tape) writeDouble(value float64) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		t.writeFlaw()
		return
	}
	var n node
	n.setDouble(value)
	t.writeNumber(&n)
}

// writeFlaw stands in for a value that JSON can't hold.
//
//go:noinline
func (t *tape) writeFlaw() {
	t.flaws = append(t.flaws, flaw{uint32(len(t.nodes)), wireNotJSON})
	t.writeNull()
}

// open starts a list or object and gives its index, or -1 if it must not be entered.
func (t *tape) open(bracket byte) int {
	if t.depth == maxDepth {
		t.stop(&wireDepth)
	} else if len(t.text) > maxText/2 {
		t.stop(&wireSize)
	}
	if t.overLimit != nil {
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

func writeAny(v *any, t *tape)        { t.writeAny(*v) }
func writeBoolean(v *bool, t *tape)   { t.writeBoolean(*v) }
func writeSigned(v *int64, t *tape)   { t.writeSigned(*v) }
func writeDouble(v *float64, t *tape) { t.writeDouble(*v) }
func writeString(v *string, t *tape)  { t.writeString(*v) }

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
	what := wireNotJSON
	if slices.Contains(fields, key) {
		what = issue{pointerTo(key), wireShadow.keyword, wireShadow.message}
	} else if t.writeKey(key) {
		return true
	}
	t.flaws = append(t.flaws, flaw{uint32(object), what})
	return false
}
