package contract

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unicode/utf8"
)

// The writer makes the canonical text of a Go value. Each value is followed by a comma, which a closing
// bracket replaces. While it is taping it also makes nodes, which point into that text.
//
// A bound codec needs nodes only for a value that has a test.
type writeState struct {
	// While it tapes all of a value, that will be judged whatever the doubts.
	isTaping, isTapingAll bool
	// Those of the values inside another come before its own.
	pending []pendingTest
	// The key of the next node.
	nextKey uint64
	depth   int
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
	// A number was rounded, so the text is not that of the nodes.
	staleOutput bool
	audience    audience
	// The nodes of the sensitive values.
	sensitive []uint32
	mapState
}

// A pendingTest waits for the nodes to be finished.
type pendingTest struct {
	passes  test
	node    int
	version int32
}

// An audience decides what becomes of a sensitive value.
type audience uint8

const (
	forPeer      audience = iota // It is written.
	forLog                       // It is masked.
	forMarshaler                 // It is an error, since a logger may be the caller.
)

const maskText = "[REDACTED]"

var (
	errSensitive = errors.New(maskText + " is secret or private: send it with Encode, or wrap it with ContractReveal")
	errInDoubt   = errors.New("the value may not be valid")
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
	s.isTaping, s.isTapingAll, s.staleOutput, s.audience, s.sensitive = false, false, false, forPeer, s.sensitive[:0]
	s.originals, s.escapedKeys, s.escaped = s.originals[:0], s.escapedKeys[:0], s.escaped[:0]
}

// tapeWhole writes a value, and leaves it on the tape.
func (t *tape) tapeWhole(c *codec, at address) error {
	t.isTaping, t.isTapingAll = true, true
	t.write(c, at)
	t.outputSize = len(t.text) - 1
	t.finishNodes()
	return t.stopped
}

// finishNodes puts the originals after the text, where their nodes can point to them.
func (t *tape) finishNodes() {
	if len(t.text)+len(t.originals) > maxText-len(padding) {
		t.stop(&wireSize)
	}
	if t.stopped != nil {
		return
	}
	base := uint32(len(t.text))
	t.text = slices.Grow(append(t.text, t.originals...), len(padding))
	for _, i := range t.escapedKeys {
		t.nodes[i].keyAt += base
	}
	for _, i := range t.escaped {
		t.nodes[i].bits += uint64(base) << 32
	}
	t.originals, t.escapedKeys, t.escaped = t.originals[:0], t.escapedKeys[:0], t.escaped[:0]
}

// testTaped runs the tests of the one value that was taped for them, and clears the tape of it.
func (t *tape) testTaped() {
	size := len(t.text)
	t.finishNodes()
	for _, each := range t.pending {
		// The last is that of the whole value, so the version ends as it was.
		if t.version = each.version; t.stopped == nil && t.flaws == nil && !each.passes(t, &t.nodes[each.node]) {
			t.doubt()
		}
	}
	t.text, t.nodes, t.pending, t.isTaping = t.text[:size], t.nodes[:0], t.pending[:0], false
	t.judgeState.reset()
	t.forget()
}

func (t *tape) output() []byte {
	if t.staleOutput {
		return t.canonical(t.root())
	}
	return t.text[:t.outputSize]
}

func (t *tape) doubt() {
	if t.stopped == nil && !t.isTapingAll {
		t.stopped = errInDoubt
	}
}

func (t *tape) stop(limit *issue) {
	if t.stopped == nil {
		t.stopped = limitError(*limit)
	}
}

// masks comes before a sensitive value, and reports whether that must not be written.
func (t *tape) masks() bool {
	if t.audience == forPeer {
		if t.isTaping {
			t.sensitive = append(t.sensitive, uint32(len(t.nodes)))
		}
		return false
	}
	if t.audience == forMarshaler {
		t.stopped = errSensitive
	}
	t.writeString(maskText)
	return true
}

func (t *tape) push(k kind, bits uint64) {
	t.nodes = append(t.nodes, node{})
	n := &t.nodes[len(t.nodes)-1]
	n.bits, n.end, n.kind = bits, uint32(len(t.nodes)), k
	n.keyAt, n.keySize = uint32(t.nextKey>>32), uint32(t.nextKey)
}

// keepOriginal gives the offset of a text among the originals, for the next node.
func (t *tape) keepOriginal(s string, needing *[]uint32) int {
	t.originals, *needing = append(t.originals, s...), append(*needing, uint32(len(t.nodes)))
	return len(t.originals) - len(s)
}

// writeKey starts a member, unless its key is not UTF-8.
func (t *tape) writeKey(key string) bool {
	at, isPlain := len(t.text)+1, t.appendPlain(key, ':')
	if !isPlain && !t.appendEscaped(key, ':') {
		return false
	}
	if !isPlain && t.isTaping {
		at = t.keepOriginal(key, &t.escapedKeys)
	}
	t.nextKey = pair(at, len(key))
	return true
}

func (t *tape) writeString(s string) {
	at := len(t.text) + 1
	isPlain := t.appendPlain(s, ',')
	if !isPlain && !t.appendEscaped(s, ',') {
		t.writeFlaw()
	} else if t.isTaping {
		if !isPlain {
			at = t.keepOriginal(s, &t.escaped)
		}
		t.push(kindString, pair(at, len(s)))
	}
}

// appendPlain writes a string and the byte after it, if the string is UTF-8 and needs no escape.
func (t *tape) appendPlain(s string, after byte) bool {
	start := len(t.text)
	if start+len(s)+16 > cap(t.text) {
		t.text = slices.Grow(t.text, start+len(s)+16)
	}
	room := t.text[start+1 : start+len(s)+16]
	var unusual uint64
	if len(s) < 8 {
		for i := 0; i < len(s); i++ {
			room[i] = s[i]
			unusual |= uint64(isUnusual[s[i]])
		}
	} else {
		for i := 0; i+8 < len(s) && unusual == 0; i += 8 {
			word := wordOf(s[i : i+8])
			binary.LittleEndian.PutUint64(room[i:i+8], word)
			unusual = unusualBytes(word)
		}
		// The last word overlaps the one before it.
		word := wordOf(s[len(s)-8:])
		binary.LittleEndian.PutUint64(room[len(s)-8:], word)
		unusual |= unusualBytes(word)
	}
	if unusual != 0 {
		return false
	}
	t.text = t.text[:start+len(s)+3]
	t.text[start], room[len(s)], room[len(s)+1] = '"', '"', after
	return true
}

func (t *tape) appendEscaped(s string, after byte) bool {
	if !utf8.ValidString(s) {
		return false
	}
	t.text = append(appendQuoted(t.text, s), after)
	return true
}

// writeListed writes a string that must be one of some.
func (t *tape) writeListed(s string, listed *keyTable) {
	if at := len(t.text) + 1; !t.isTaping && t.appendPlain(s, ',') {
		if listed.find(t.text[at:at+len(s)]) < 0 {
			t.doubt()
		}
	} else if t.writeString(s); t.positionOf(s, listed) < 0 {
		t.doubt()
	}
}

func (t *tape) writeNull(allowed kinds) {
	if t.text = append(t.text, "null,"...); t.isTaping {
		t.push(kindNull, 0)
	}
	if !allowed.has(kindNull) {
		t.doubt()
	}
}

func (t *tape) writeBoolean(value bool) {
	var bits uint64
	if value {
		t.text, bits = append(t.text, "true,"...), 1
	} else {
		t.text = append(t.text, "false,"...)
	}
	if t.isTaping {
		t.push(kindBoolean, bits)
	}
}

func (t *tape) writeNumber(n *node, allowed kinds) {
	t.hasWide = t.hasWide || n.isWide()
	if t.text = append(appendNumber(t.text, n), ','); t.isTaping {
		t.push(n.kind, n.bits)
	}
	if !allowed.has(n.kind) {
		t.doubt()
	}
}

func (t *tape) writeSigned(value int64, allowed kinds) {
	var n node
	n.setSigned(value)
	t.writeNumber(&n, allowed)
}

func (t *tape) writeExact(value exact, allowed kinds) {
	var n node
	n.setExact(value.negative, value.size)
	t.writeNumber(&n, allowed)
}

func (t *tape) writeDouble(value float64, allowed kinds) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		t.writeFlaw()
		return
	}
	var n node
	n.setDouble(value)
	t.writeNumber(&n, allowed)
}

// writeFlaw stands in for a value that JSON can't hold.
func (t *tape) writeFlaw() {
	t.flaws = append(t.flaws, flaw{uint32(len(t.nodes)), &wireNotJSON})
	t.writeNull(anyKind)
}
