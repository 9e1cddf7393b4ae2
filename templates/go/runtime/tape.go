package contract

import (
	"math"
	"sync"
)

const maxDepth = 127

// maxText keeps every offset of a tape within 32 bits.
const maxText = math.MaxInt32

const pastAllVersions = math.MaxInt32

const maxSafeInteger = 1<<53 - 1

type kind uint8

const (
	kindAbsent kind = iota
	kindNull
	kindBoolean
	kindSafe     // a whole number within ±(2^53-1), however it was written
	kindSigned   // any other exact integer that fits int64
	kindUnsigned // an exact integer above that
	kindDouble
	kindString
	kindArray
	kindObject
)

// kinds is a set of kinds.
type kinds uint16

const (
	aNull     kinds = 1 << kindNull
	aBoolean  kinds = 1 << kindBoolean
	anInteger kinds = 1 << kindSafe
	anExact   kinds = anInteger | 1<<kindSigned | 1<<kindUnsigned
	aNumber   kinds = anExact | 1<<kindDouble
	aString   kinds = 1 << kindString
	anArray   kinds = 1 << kindArray
	anObject  kinds = 1 << kindObject
)

func (set kinds) has(k kind) bool {
	return uint32(set)&(1<<(k&31)) != 0
}

// A node is one JSON value. Its descendants follow it directly, in document order. It holds no
// pointer, so the garbage collector never reads a tape.
type node struct {
	// A number or boolean; the offset and size of a string; the index and length of a list or object.
	bits uint64
	// The index of the first node that is neither this one nor inside it.
	end uint32
	// Meaningful only for a member of an object.
	keyAt, keySize uint32
	kind           kind
	// While scanning, a later member has the same key. While reading a record, a field has taken the member.
	isPassedOver bool
	// An object that was written is a map, whose keys are data. A number that was scanned has a text whose value
	// is not that of its nearest double.
	isMarked bool
	// Only for a member that was scanned.
	keyHash uint8
}

// A tape is one document as a flat list of nodes, with the state of the work that is done on it.
// The scanner fills it from JSON text and the writer from Go values; checks and readers can't tell which.
type tape struct {
	nodes []node
	// Holds the keys and strings, unescaped.
	text []byte
	// Some number is an exact integer outside the safe range.
	hasWide bool

	scanState
	writeState
	judgeState
	memoState
	meterState
	reportState
	readState

	scratch []byte
	slots   table
}

var (
	tapes   sync.Pool
	linking sync.Once
)

func newTape() *tape {
	t, isUsed := tapes.Get().(*tape)
	if !isUsed {
		linking.Do(linkChecks)
		t = new(tape)
	}
	t.version = pastAllVersions
	return t
}

func (t *tape) release() {
	t.reset()
	tapes.Put(t)
}

func (t *tape) reset() {
	t.nodes, t.text, t.hasWide = t.nodes[:0], t.text[:0], false
	t.hasDuplicates, t.notesRounding, t.hasRounded = false, false, false
	t.writeState.reset()
	t.spare, t.unheld = spare{}, nil
	t.judgeState.reset()
	t.forget()
}

func pair(high, low int) uint64 {
	return uint64(high)<<32 | uint64(uint32(low))
}

func (n *node) isAbsent() bool  { return n.kind == kindAbsent }
func (n *node) isNull() bool    { return n.kind == kindNull }
func (n *node) isBoolean() bool { return n.kind == kindBoolean }
func (n *node) isTrue() bool    { return n.kind == kindBoolean && n.bits != 0 }
func (n *node) isFalse() bool   { return n.kind == kindBoolean && n.bits == 0 }
func (n *node) isInteger() bool { return n.kind == kindSafe }
func (n *node) isExact() bool   { return n.kind-kindSafe <= kindUnsigned-kindSafe }
func (n *node) isNumber() bool  { return n.kind-kindSafe <= kindDouble-kindSafe }
func (n *node) isString() bool  { return n.kind == kindString }
func (n *node) isArray() bool   { return n.kind == kindArray }
func (n *node) isObject() bool  { return n.kind == kindObject }

// size is the bytes of a string, or the entries of a list or object.
func (n *node) size() int {
	return int(uint32(n.bits))
}

func (n *node) keyPart() uint64 {
	return uint64(n.keyAt)<<32 | uint64(n.keySize)
}

func (n *node) index() uint32 {
	if n.kind >= kindArray {
		return uint32(n.bits >> 32)
	}
	return n.end - 1
}

// span counts the node and all that are inside it.
func (n *node) span() int {
	return int(n.end - n.index())
}

func (t *tape) root() *node {
	return &t.nodes[0]
}

func (t *tape) first(parent *node) *node {
	if uint32(parent.bits) == 0 {
		return nil
	}
	return &t.nodes[parent.bits>>32+1]
}

func (t *tape) next(parent, child *node) *node {
	if child.end == parent.end {
		return nil
	}
	return &t.nodes[child.end]
}

func (t *tape) key(n *node) []byte {
	return t.text[n.keyAt : n.keyAt+n.keySize]
}

func (t *tape) bytes(n *node) []byte {
	return t.part(n.bits)
}

// part gives the text at a pair of an offset and a size.
func (t *tape) part(bits uint64) []byte {
	at := uint32(bits >> 32)
	return t.text[at : at+uint32(bits)]
}

var absentNode node

// A schema can ask one object for thousands of keys, so one with more members than this is indexed.
const manyMembers = 1024

// member gives a node of no kind when the value is not an object with that key.
//
//go:noinline
func (t *tape) member(n *node, key string) *node {
	if !n.isObject() {
		return &absentNode
	}
	if n.size() > manyMembers {
		return t.lookUp(n, []byte(key))
	}
	nodes := t.nodes[:n.end]
	for i := uint(n.bits>>32) + 1; i < uint(len(nodes)); i = uint(nodes[i].end) {
		if m := &nodes[i]; int(m.keySize) == len(key) && string(t.key(m)) == key {
			return m
		}
	}
	return &absentNode
}

//go:noinline
func (t *tape) has(n *node, key string) bool {
	return !t.member(n, key).isAbsent()
}

func containerKind(bracket byte) kind {
	if bracket == '{' {
		return kindObject
	}
	return kindArray
}
