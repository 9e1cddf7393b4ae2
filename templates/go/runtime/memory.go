package contract

import (
	"reflect"
	"unsafe"
)

const (
	// Short strings share chunks of this size. That takes one allocation for many strings, and a
	// string that is kept holds on to no more than this.
	chunkSize   = 2048
	shortString = chunkSize / 4
	slabSize    = 16
	tinyString  = 48
)

type readState struct {
	// Memory that hasn't been handed out yet. It lasts from one document to the next.
	chunk     *[chunkSize]byte
	chunkUsed uint32
	strings   slab[string]
	numbers   slab[uint64]
	booleans  slab[bool]
	spare     spare
	// The spare as a value of each type that has needed it, by the number of its codec.
	spares []reflect.Value
	// The first value that a type of the user's can't hold, and the name of that type.
	unheld   *node
	unheldAs string
}

// A spare is room for a value on its way to or from reflect, which would move any other to the heap.
// Reading or writing what lies inside the value may use it again.
type spare struct {
	text     string
	number   uint64
	list     []struct{}
	members  map[string]any
	union    anyUnion
	freeForm any
}

// anyUnion is laid out as every union is.
type anyUnion struct{ Value interface{ isVariant() } }

// roomFor gives room for a value of a codec's type, and the same as reflect sees it.
func (t *tape) roomFor(c *codec) (address, reflect.Value) {
	at := t.spareFor(c)
	if at == nil {
		made := reflect.New(c.typ)
		return made.UnsafePointer(), made.Elem()
	}
	if c.number >= len(t.spares) {
		t.spares = append(t.spares, make([]reflect.Value, c.number+1-len(t.spares))...)
	}
	if !t.spares[c.number].IsValid() {
		t.spares[c.number] = c.valueAt(at)
	}
	return at, t.spares[c.number]
}

func (t *tape) spareFor(c *codec) address {
	switch c.kind {
	case reflect.String:
		return address(&t.spare.text)
	case reflect.Bool, reflect.Int64, reflect.Float64:
		return address(&t.spare.number)
	case reflect.Slice:
		return address(&t.spare.list)
	case reflect.Map:
		return address(&t.spare.members)
	case reflect.Interface:
		return address(&t.spare.union)
	}
	return nil
}

// A slab allocates small values several at a time. Its items can't lead to another slab, or one value
// that is kept could keep every later one.
type slab[T any] struct {
	items *[slabSize]T
	left  int
}

func (s *slab[T]) next() *T {
	if s.left == 0 {
		s.items, s.left = new([slabSize]T), slabSize
	}
	s.left--
	return &s.items[uint(s.left)%slabSize]
}

func (s *slab[T]) take(count int) []T {
	if s.left < count {
		s.items, s.left = new([slabSize]T), slabSize
	}
	s.left -= count
	return s.items[s.left : s.left+count : s.left+count]
}

// allocate gives a zero value for a node to be read into.
func (t *tape) allocate(c *codec, n *node) address {
	switch c.kind {
	case reflect.String:
		// In a slab, a long one would live as long as any of its neighbours.
		if n.size() <= shortString {
			return address(t.strings.next())
		}
	case reflect.Int64, reflect.Uint64, reflect.Float64:
		return address(t.numbers.next())
	case reflect.Bool:
		return address(t.booleans.next())
	case reflect.Interface:
		return address(new(anyUnion))
	}
	return reflect.New(c.typ).UnsafePointer()
}

// allocateItems gives zero values for the last so many items of a list.
func (t *tape) allocateItems(c *codec, list *node, count int) []struct{} {
	switch kind, isFew := c.inner.kind, count <= slabSize/2; {
	case count == 0:
		return []struct{}{}
	case kind == reflect.String:
		first, last := t.first(list), &t.nodes[list.end-1]
		if isFew && first.isString() && int(last.bits>>32)+last.size()-int(first.bits>>32) <= shortString {
			return untyped(t.strings.take(count))
		}
		return untyped(make([]string, count))
	case isFew && (kind == reflect.Int64 || kind == reflect.Float64):
		return untyped(t.numbers.take(count))
	case kind == reflect.Interface:
		return untyped(make([]anyUnion, count))
	case kind == reflect.Slice:
		return untyped(make([][]struct{}, count))
	case count == 1:
		return unsafe.Slice((*struct{})(reflect.New(c.inner.typ).UnsafePointer()), 1)
	}
	t.spare.list = nil
	_, slice := t.roomFor(c)
	slice.Grow(count)
	return t.spare.list[:count]
}

func untyped[T any](items []T) []struct{} {
	return *(*[]struct{})(address(&items))
}

// keep copies a part of the text, given as a pair of its offset and size.
func (t *tape) keep(part uint64) string {
	at, size, used := part>>32, uint32(part), t.chunkUsed
	if size > tinyString || used > chunkSize-tinyString || t.chunk == nil {
		return t.keepAny(t.part(part))
	}
	// The padding has room for three blocks, and a copy of one takes no call.
	from, to := (*[3][16]byte)(address(&t.text[at : at+tinyString][0])), (*[3][16]byte)(address(&t.chunk[used]))
	to[0] = from[0]
	to[1] = from[1]
	to[2] = from[2]
	t.chunkUsed += size
	return unsafe.String(&to[0][0], size)
}

func (t *tape) keepAny(text []byte) string {
	if len(text) > shortString {
		return string(text)
	} else if t.chunk == nil || int(t.chunkUsed)+max(len(text), tinyString) > chunkSize {
		t.chunk, t.chunkUsed = new([chunkSize]byte), 0
	}
	room := t.chunk[t.chunkUsed:]
	t.chunkUsed += uint32(len(text))
	return unsafe.String(&room[0], copy(room, text))
}

func (t *tape) string(n *node) string {
	return t.keep(n.bits)
}

func (t *tape) keyString(n *node) string {
	return t.keep(n.keyPart())
}

func pointer[T any](value T) *T {
	return &value
}

func isZero[T comparable](value T) bool {
	var zero T
	return value == zero
}
