package contract

import (
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A record's check may go by a string that the record holds, such as its version. The codec then has a case for
// each string that the check names, which is bound on first use.
type cases struct {
	// The first part of the check that goes by the string, and the field that holds it.
	table *check
	tag   *field
	// By position in the table, from noTag on.
	bound []atomic.Pointer[codec]
}

// Besides those of a table's members, a tag has these positions.
const noTag, otherTag = -2, -1

// A settledTag is the case that a codec is for.
type settledTag struct {
	table    *check
	position int
}

// settle follows a table that goes by a tag, if a record's codec knows the tag. If it doesn't, cases may help.
func (c *codec) settle(table *check) (next *check, isSettled, needsCases bool) {
	own, known := c.fieldAt(table.tag), c.settled
	if table.tag == "" || table.calls != nil || own == nil {
		return nil, false, false
	}
	text := own.codec.text
	switch {
	case own.codec.op == asFixed && own.codec.kinds == aString:
	case known.table == nil:
		return nil, false, own.codec.op == asString || own.codec.op == asPointer && own.codec.inner.op == asString
	case known.table.tag != table.tag || known.position == otherTag:
		return nil, false, false
	case known.position == noTag:
		return table.untagged, true, false
	default:
		text = known.table.members[known.position].key
	}
	next, _ = table.at(table.indexed().members.find(padded(text)))
	return next, true, false
}

func (plain *codec) withCases(must, table *check) codec {
	c := plain.inside(asCases)
	c.must, c.cases = must, &cases{table, plain.fieldAt(table.tag), make([]atomic.Pointer[codec], len(table.members)-noTag)}
	return c
}

func (c *codec) caseAt(position int) *codec {
	slot := &c.cases.bound[position-noTag]
	if slot.Load() == nil {
		plain := *c.inner
		plain.settled = settledTag{c.cases.table, position}
		preparing.Lock()
		defer preparing.Unlock()
		slot.CompareAndSwap(nil, bind(&plain, c.must))
	}
	return slot.Load()
}

func (t *tape) caseToRead(c *codec, object *node) *codec {
	tag := t.member(object, c.cases.tag.key)
	if tag.isString() {
		return c.caseAt(c.cases.table.indexed().members.find(t.bytes(tag)))
	}
	// The field refuses any other value.
	return c.caseAt(noTag)
}

func (t *tape) caseToWrite(c *codec, record address) *codec {
	at := unsafe.Add(record, c.cases.tag.offset)
	if c.cases.tag.codec.kind == reflect.Pointer {
		if at = *(*address)(at); at == nil {
			return c.caseAt(noTag)
		}
	}
	return c.caseAt(t.positionOf(*(*string)(at), &c.cases.table.indexed().members))
}
