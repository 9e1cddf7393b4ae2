package contract

import "strings"

const (
	// Short strings share chunks of this size. That takes one allocation for many strings, and a
	// string that is kept holds on to no more than this.
	chunkSize   = 2048
	shortString = chunkSize / 4
	slabSize    = 16
)

// readState is memory that hasn't been handed out yet. It lasts from one document to the next.
type readState struct {
	chunk    strings.Builder
	strings  slab[string]
	integers slab[int64]
	doubles  slab[float64]
	booleans slab[bool]
}

// A slab allocates the targets of optional fields several at a time. Its items can't lead to
// another slab, or one value that is kept could keep every later one.
type slab[T any] struct {
	items *[slabSize]T
	left  uint
}

func (s *slab[T]) next() *T {
	if s.left == 0 {
		s.items, s.left = new([slabSize]T), slabSize
	}
	s.left--
	return &s.items[s.left%slabSize]
}

// keep copies a part of the text, given as a pair of its offset and size.
func (t *tape) keep(part uint64) string {
	text := t.part(part)
	if len(text) > shortString {
		return string(text)
	}
	if len(text) > t.chunk.Cap()-t.chunk.Len() {
		t.chunk.Reset()
		t.chunk.Grow(chunkSize)
	}
	from := t.chunk.Len()
	t.chunk.Write(text)
	return t.chunk.String()[from:]
}

func (t *tape) string(n *node) string {
	return t.keep(n.bits)
}

func (t *tape) keyString(n *node) string {
	return t.keep(n.keyPart())
}

func (t *tape) newString(n *node) *string {
	if n.size() > shortString {
		// In a slab, it would live as long as any of its neighbours.
		return pointer(t.string(n))
	}
	target := t.strings.next()
	*target = t.string(n)
	return target
}

func (t *tape) newInteger(n *node) *int64 {
	target := t.integers.next()
	*target = int64(n.bits)
	return target
}

func (t *tape) newDouble(n *node) *float64 {
	target := t.doubles.next()
	*target = n.double()
	return target
}

func (t *tape) newBoolean(n *node) *bool {
	target := t.booleans.next()
	*target = n.isTrue()
	return target
}

// Nothing can change a list with no room, so one serves for all.
var emptyList any = []any{}

// any builds a free-form value.
func (t *tape) any(n *node) any {
	switch n.kind {
	case kindBoolean:
		return n.isTrue()
	case kindSafe, kindSigned:
		return int64(n.bits)
	case kindUnsigned:
		return n.bits
	case kindDouble:
		return n.double()
	case kindString:
		return t.string(n)
	case kindArray:
		if n.size() == 0 {
			return emptyList
		}
		items := make([]any, n.size())
		for i, m := 0, t.first(n); m != nil; i, m = i+1, t.next(n, m) {
			items[i] = t.any(m)
		}
		return items
	case kindObject:
		return t.anyMap(n)
	}
	return nil
}

func (t *tape) anyMap(n *node) map[string]any {
	members := make(map[string]any, n.size())
	for m := t.first(n); m != nil; m = t.next(n, m) {
		key := t.keyString(m)
		members[key] = t.any(m)
	}
	return members
}

// extra adds a free-form member to a record's undeclared ones.
func (t *tape) extra(members *map[string]any, m *node) {
	addExtra(t, members, m, t.any(m))
}

func addExtra[T any](t *tape, members *map[string]T, m *node, value T) {
	if *members == nil {
		*members = map[string]T{}
	}
	(*members)[t.keyString(m)] = value
}

func pointer[T any](value T) *T {
	return &value
}
