package contract

import (
	"reflect"
	"slices"
	"unsafe"
)

// A container is a list or object that is being written.
type container struct {
	node, count int
}

// open starts a list or object, unless it must not be entered.
func (t *tape) open(into *container, bracket byte, isMap bool) bool {
	if t.depth == maxDepth {
		t.stop(&wireDepth)
	} else if len(t.text) > maxText/2 {
		t.stop(&wireSize)
	}
	if t.stopped != nil {
		return false
	}
	t.depth++
	if t.text = append(t.text, bracket); t.isTaping {
		into.node = len(t.nodes)
		t.push(containerKind(bracket), 0)
		t.nodes[into.node].isMarked = isMap
	}
	return true
}

func (t *tape) close(open *container, bracket byte) {
	t.depth--
	if last := len(t.text) - 1; t.text[last] == ',' {
		t.text[last] = bracket
		t.text = append(t.text, ',')
	} else {
		t.text = append(t.text, bracket, ',')
	}
	if t.isTaping {
		n := &t.nodes[open.node]
		n.end, n.bits = uint32(len(t.nodes)), pair(open.node, open.count)
	}
}

// writeItems writes the items of a slice into an open list.
func (t *tape) writeItems(list *container, item *codec, slice address) {
	items := *(*[]struct{})(slice)
	for i := range items {
		t.write(item, unsafe.Add(address(unsafe.SliceData(items)), uintptr(i)*item.size))
	}
	list.count += len(items)
}

// A mapEntry is a key of a map, and a pointer to a copy of its value.
type mapEntry struct {
	key   string
	value address
}

// mapState stacks the entries of the maps that are being written, and the values of the usual ones.
type mapState struct {
	entries   []mapEntry
	freeForms []any
	texts     []string
}

func stackEntries[V any](t *tape, members map[string]V, stack *[]V) {
	values := slices.Grow(*stack, len(members))
	for key, value := range members {
		values = append(values, value)
		t.entries = append(t.entries, mapEntry{key, address(&values[len(values)-1])})
	}
	*stack = values
}

// sortedEntries stacks the entries of a map, and gives them in canonical order.
func (t *tape) sortedEntries(c *codec, at address) []mapEntry {
	base := len(t.entries)
	switch {
	case c.usual == anyType:
		stackEntries(t, *(*map[string]any)(at), &t.freeForms)
	case c.usual == stringType:
		stackEntries(t, *(*map[string]string)(at), &t.texts)
	default:
		t.spare.members = *(*map[string]any)(at)
		_, members := t.roomFor(c)
		key, values := reflect.NewAt(c.typ.Key(), address(&t.spare.text)).Elem(), reflect.MakeSlice(c.values, members.Len(), members.Len())
		for i, each := 0, members.MapRange(); each.Next(); i++ {
			key.SetIterKey(each)
			values.Index(i).SetIterValue(each)
			t.entries = append(t.entries, mapEntry{t.spare.text, unsafe.Add(values.UnsafePointer(), uintptr(i)*c.inner.size)})
		}
	}
	return t.sortEntries(base)
}

func (t *tape) sortEntries(base int) []mapEntry {
	if len(t.entries) > base+1 {
		slices.SortFunc(t.entries[base:], func(a, b mapEntry) int { return compareKeys(a.key, b.key) })
	}
	return t.entries[base:]
}

func popped[T any](stack []T, count int) []T {
	clear(stack[len(stack)-count:])
	return stack[:len(stack)-count]
}

// dropEntries takes those of one map off the stacks.
func (t *tape) dropEntries(c *codec, count int) {
	if t.entries = popped(t.entries, count); c.usual == anyType {
		t.freeForms = popped(t.freeForms, count)
	} else if c.usual == stringType {
		t.texts = popped(t.texts, count)
	}
}

func (t *tape) writeEntry(object *container, entry mapEntry, value *codec) {
	if value.op == asChecked && !t.isTaping {
		// The test may look at the key too.
		t.isTaping = true
		t.writeEntry(object, entry, value)
		t.testTaped()
	} else if t.writeKey(entry.key) {
		object.count++
		t.write(value, entry.value)
	} else {
		t.flaws = append(t.flaws, flaw{uint32(object.node), &wireNotJSON})
	}
}

func (t *tape) writeMap(c *codec, entries []mapEntry) {
	var object container
	if t.open(&object, '{', true) {
		for _, entry := range entries {
			t.writeEntry(&object, entry, c.inner)
		}
		t.close(&object, '}')
	}
	t.dropEntries(c, len(entries))
}
