package contract

import "strings"

// Short strings share chunks of this size. That takes one allocation for many strings, and a string
// that is kept holds on to no more than this.
const chunkSize = 2048

// readState is memory that hasn't been handed out yet. It lasts from one document to the next.
type readState struct {
	chunk    strings.Builder
	strings  slab[string]
	integers slab[int64]
	booleans slab[bool]
}

// A slab allocates the targets of optional fields several at a time.
type slab[T any] struct {
	items *[16]T
	left  uint
}

func (s *slab[T]) next() *T {
	if s.left == 0 {
		s.items, s.left = new([16]T), 16
	}
	s.left--
	return &s.items[s.left%16]
}

func (t *tape) keep(text []byte) string {
	if len(text) > chunkSize/4 {
		return string(text)
	}
	if t.chunk.Len()+len(text) > t.chunk.Cap() {
		t.chunk.Reset()
		t.chunk.Grow(chunkSize)
	}
	from := t.chunk.Len()
	t.chunk.Write(text)
	return t.chunk.String()[from:]
}

func (t *tape) string(n *node) string {
	return t.keep(t.bytes(n))
}

func (t *tape) keyString(n *node) string {
	return t.keep(t.key(n))
}

func (t *tape) newString(n *node) *string {
	if n.size() > chunkSize/4 {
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

func (t *tape) newBoolean(n *node) *bool {
	target := t.booleans.next()
	*target = n.isTrue()
	return target
}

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
		return readList(t, n, readAny)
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

// shallow builds the top level of a list or object.
func (t *tape) shallow(n *node, valueOf func(*node) any) any {
	if n.isArray() {
		return readList(t, n, func(v *any, _ *tape, m *node) { *v = valueOf(m) })
	}
	members := make(map[string]any, n.size())
	for m := t.first(n); m != nil; m = t.next(n, m) {
		members[t.keyString(m)] = valueOf(m)
	}
	return members
}

// extra adds a free-form member to a record's undeclared ones.
func (t *tape) extra(members *map[string]any, m *node) {
	if *members == nil {
		*members = map[string]any{}
	}
	key := t.keyString(m)
	(*members)[key] = t.any(m)
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func readAny(v *any, t *tape, n *node)              { *v = t.any(n) }
func readBoolean(v *bool, _ *tape, n *node)         { *v = n.isTrue() }
func readInteger[T integer](v *T, _ *tape, n *node) { *v = T(n.bits) }
func readDouble(v *float64, _ *tape, n *node)       { *v = n.double() }
func readString(v *string, t *tape, n *node)        { *v = t.string(n) }

func readList[T any](t *tape, n *node, read func(*T, *tape, *node)) []T {
	items := make([]T, n.size())
	m := t.first(n)
	for i := range items {
		read(&items[i], t, m)
		m = t.next(n, m)
	}
	return items
}

func readMap[K ~string, V any](t *tape, n *node, read func(*V, *tape, *node)) map[K]V {
	members := make(map[K]V, n.size())
	var value, zero V
	for m := t.first(n); m != nil; m = t.next(n, m) {
		key := K(t.keyString(m))
		value = zero
		read(&value, t, m)
		members[key] = value
	}
	return members
}

// readExtra adds a typed member to a record's undeclared ones.
func readExtra[V any](t *tape, m *node, members *map[string]V, read func(*V, *tape, *node)) {
	if *members == nil {
		*members = map[string]V{}
	}
	key := t.keyString(m)
	var value V
	read(&value, t, m)
	(*members)[key] = value
}

// readRest adds an item to a tuple's further ones.
func readRest[T any](t *tape, m *node, items *[]T, read func(*T, *tape, *node)) {
	var zero T
	*items = append(*items, zero)
	read(&(*items)[len(*items)-1], t, m)
}

func pointer[T any](value T) *T {
	return &value
}
