package contract

import (
	"reflect"
	"slices"
	"unsafe"
)

func (t *tape) write(c *codec, at address) {
	for {
		switch c.op {
		case asString:
			t.writeString(*(*string)(at))
		case asListed:
			t.writeListed(*(*string)(at), &c.keys)
		case asBoolean:
			t.writeBoolean(*(*bool)(at))
		case asInt64:
			t.writeSigned(*(*int64)(at), c.kinds)
		case asDouble:
			t.writeDouble(*(*float64)(at), c.kinds)
		case asSizedInteger:
			t.writeInteger(c, at)
		case asWideInteger:
			t.writeExact(*(*exact)(at), c.kinds)
		case asNull:
			t.writeNull(anyKind)
		case asFreeForm:
			t.writeAny(*(*any)(at))
		case asFixed:
			t.writeAny(c.constant)
		case asJSONText:
			t.writeScanned(*(*string)(at), anyKind)
		case asRecord:
			t.writeRecord(c, at)
		case asList:
			var list container
			if t.open(&list, '[', false) {
				t.writeItems(&list, c.inner, at)
				t.close(&list, ']')
			}
		case asMap:
			if t.stopped == nil {
				t.writeMap(c, t.sortedEntries(c, at))
			}
		case asTuple:
			t.writeTuple(c, at)
		case asUnion:
			t.writeUnion(c, at)
		case asChecked, asCheckedLast:
			t.writeChecked(c, at)
		case asCases:
			c = t.caseToWrite(c, at)
			continue
		case asVersioned:
			if t.isNewer(c.must) {
				t.doubt()
			}
			was := t.version
			t.version = c.must.version
			t.write(c.inner, at)
			t.version = was
		case asPointer:
			if c, at = c.inner, *(*address)(at); at != nil {
				continue
			}
			t.writeFlaw()
		case asNullable:
			if !isNil(c.kind, at) {
				c = c.inner
				continue
			}
			t.writeNull(c.kinds)
		case asMaybe:
			if *c.stateOf(at) == maybeValue {
				c = c.inner
				continue
			}
			t.writeNull(c.kinds)
		case asHolder:
			c = c.inner
			continue
		case asMasked:
			if c = c.inner; !t.masks() {
				continue
			}
		case asConverted:
			if converts {
				t.writeConverted(c, at)
			}
		}
		return
	}
}

func (t *tape) writeChecked(c *codec, at address) {
	if start := len(t.text) + 1; c.inner.op == asString && !t.isTaping && t.appendPlain(*(*string)(at), ',') {
		t.text = slices.Grow(t.text, len(padding))
		if t.push(kindString, pair(start, len(*(*string)(at)))); !c.passes(t, t.root()) {
			t.doubt()
		}
		t.nodes = t.nodes[:0]
		return
	}
	index, isOutermost := len(t.nodes), !t.isTaping
	t.isTaping = true
	t.write(c.inner, at)
	if t.pending = append(t.pending, pendingTest{c.passes, index, t.version}); isOutermost {
		t.testTaped()
	}
}

func (t *tape) writeConverted(c *codec, at address) {
	if json, err := c.conversion.encode(at); err == nil {
		t.write(c.inner, json)
	} else {
		t.writeFlaw()
	}
}

func (t *tape) writeInteger(c *codec, at address) {
	var bits uint64
	switch c.size {
	case 1:
		bits = uint64(*(*uint8)(at))
	case 2:
		bits = uint64(*(*uint16)(at))
	case 4:
		bits = uint64(*(*uint32)(at))
	default:
		bits = *(*uint64)(at)
	}
	if unused := 64 - 8*c.size; c.kind < reflect.Uint {
		t.writeSigned(int64(bits<<unused)>>unused, c.kinds)
	} else {
		t.writeExact(exact{false, bits}, c.kinds)
	}
}

// nextPresent gives the position of the first field from one on that is not absent, or else the number of fields.
func (c *codec) nextPresent(record address, from int) int {
	for i, p := range c.presences[from:] {
		switch at := unsafe.Add(record, p.offset); {
		case p.kind == reflect.Pointer && *(*address)(at) == nil:
		case p.kind == reflect.Slice && *(*[]struct{})(at) == nil:
		case p.kind == reflect.Map && *(*map[string]any)(at) == nil:
		case p.kind == reflect.Struct && *(*maybeState)(at) == maybeAbsent:
		default:
			return from + i
		}
	}
	return len(c.presences)
}

// textAt gives a field's string, if any string is valid there.
func (f *field) textAt(value address) *string {
	if f.passes != nil || f.op != asString {
		return nil
	} else if f.isPointer {
		return *(**string)(value)
	}
	return (*string)(value)
}

func (t *tape) writeRecord(c *codec, at address) {
	var object container
	if !t.open(&object, '{', false) {
		return
	}
	var extra []mapEntry
	if c.rest != nil && !isNil(reflect.Map, unsafe.Add(at, c.rest.offset)) {
		extra = t.sortedEntries(c.rest.codec, unsafe.Add(at, c.rest.offset))
	}
	left, found := extra, 0
	if c.masksExtra && t.audience != forPeer {
		left = nil
	}
	for i := c.nextPresent(at, 0); i < len(c.fields); i = c.nextPresent(at, i+1) {
		f := &c.fields[i]
		for ; len(left) > 0 && compareKeys(left[0].key, f.key) < 0; left = left[1:] {
			t.writeExtra(&object, c, left[0])
		}
		if t.nextKey = pair(len(t.text)+1, len(f.key)); t.isTaping && len(f.quoted) != len(f.key)+len(`"":`) {
			t.writeKey(f.key)
		} else {
			t.text = append(t.text, f.quoted...)
		}
		object.count, found = object.count+1, found+f.demanded
		value := unsafe.Add(at, f.offset)
		if text := f.textAt(value); text == nil || t.isTaping || !t.appendPlain(*text, ',') {
			t.write(f.codec, value)
		}
	}
	if found < c.required {
		t.doubt()
	}
	if len(extra) > 0 {
		for _, entry := range left {
			t.writeExtra(&object, c, entry)
		}
		// One mask stands for all the undeclared keys, names included.
		if c.masksExtra && t.audience != forPeer && t.writeKey(maskText) {
			t.masks()
		}
		t.dropEntries(c.rest.codec, len(extra))
	}
	t.close(&object, '}')
}

func (t *tape) writeExtra(object *container, record *codec, entry mapEntry) {
	if t.positionOf(entry.key, &record.keys) < 0 {
		t.writeEntry(object, entry, record.rest.codec.inner)
	} else {
		t.flaws = append(t.flaws, flaw{uint32(object.node), &issue{pointerTo(entry.key), wireShadow.keyword, wireShadow.message}})
	}
}

func (t *tape) writeTuple(c *codec, at address) {
	var list container
	if !t.open(&list, '[', false) {
		return
	}
	fillGap := func(position int) {
		for ; list.count < position; list.count++ {
			t.writeFlaw()
		}
	}
	for i := c.nextPresent(at, 0); i < len(c.fields); i = c.nextPresent(at, i+1) {
		fillGap(i)
		t.write(c.fields[i].codec, unsafe.Add(at, c.fields[i].offset))
		list.count++
	}
	if c.rest != nil && len(*(*[]struct{})(unsafe.Add(at, c.rest.offset))) > 0 {
		fillGap(len(c.fields))
		t.writeItems(&list, c.rest.codec.inner, unsafe.Add(at, c.rest.offset))
	}
	t.close(&list, ']')
}

// variantIn gives the choice that a union holds and a pointer to its value, or nil.
func (t *tape) variantIn(c *codec, at address) (*choice, address) {
	held := any((*anyUnion)(at).Value)
	for i, typ := 0, reflect.TypeOf(held); i < len(c.choices); i++ {
		if own := &c.choices[i]; own.held != typ {
			continue
		} else if own.box == nil {
			return own, addressOf(held)
		} else if own.codec.kind == reflect.String {
			t.spare.text = reflect.ValueOf(held).String()
			return own, address(&t.spare.text)
		} else {
			room, value := t.roomFor(own.codec)
			value.Set(reflect.ValueOf(held))
			return own, room
		}
	}
	return nil, nil
}

func (t *tape) writeUnion(c *codec, at address) {
	var object container
	switch own, value := t.variantIn(c, at); {
	case value == nil:
		t.writeFlaw()
	case own.isBare:
		t.writeString(own.bare)
	case !own.isKeyed:
		t.write(own.codec, value)
	case t.open(&object, '{', false):
		t.writeEntry(&object, mapEntry{own.key, value}, own.codec)
		t.close(&object, '}')
	}
}
