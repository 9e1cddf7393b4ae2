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
	stopped error
	flaws   []flaw
	// The keys and strings that the output has only in escaped form, and the nodes that need them.
	originals   []byte
	escapedKeys []uint32
	escaped     []uint32
	outputSize  int
	// The text is not the canonical text of the nodes.
	staleOutput bool
	audience    audience
	// The nodes of the sensitive values.
	sensitive []uint32
	keys      []string
}

// An audience decides what becomes of a sensitive value.
type audience uint8

const (
	forPeer      audience = iota // It is written.
	forLog                       // It is masked.
	forMarshaler                 // It is an error, since a logger may be the caller.
)

// A flaw is a part of a Go value that JSON can't hold.
type flaw struct {
	node  uint32
	issue *issue
}

func (s *writeState) reset() {
	if s.stopped != nil || s.flaws != nil {
		s.stopped, s.flaws = nil, nil
	}
	s.staleOutput, s.audience, s.sensitive = false, forPeer, s.sensitive[:0]
	s.originals, s.escapedKeys, s.escaped = s.originals[:0], s.escapedKeys[:0], s.escaped[:0]
}

func (t *tape) finish() error {
	if len(t.text)+len(t.originals) > maxText {
		t.stop(&wireSize)
	}
	if t.stopped != nil {
		return t.stopped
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

func (t *tape) stop(limit *issue) {
	if t.stopped == nil {
		t.stopped = limitError(*limit)
	}
}

func (t *tape) push(k kind, bits uint64) {
	t.nodes = append(t.nodes, node{bits: bits, end: uint32(len(t.nodes) + 1), keyAt: t.keyAt, keySize: t.keySize, kind: k})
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
	t.flaws = append(t.flaws, flaw{uint32(len(t.nodes)), &wireNotJSON})
	t.writeNull()
}

func writeAny(v *any, t *tape)        { t.writeAny(*v) }
func writeBoolean(v *bool, t *tape)   { t.writeBoolean(*v) }
func writeSigned(v *int64, t *tape)   { t.writeSigned(*v) }
func writeDouble(v *float64, t *tape) { t.writeDouble(*v) }
func writeString(v *string, t *tape)  { t.writeString(*v) }
