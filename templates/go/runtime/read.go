package contract

import (
	"reflect"
	"unsafe"
)

// read builds a Go value, which is still zero, from a node. It gives false if the node is not valid for a bound
// codec, or if a type of the user's can't hold it.
func (t *tape) read(c *codec, at address, n *node) bool {
	for c.kinds.has(n.kind) {
		switch c.op {
		case asString:
			*(*string)(at) = t.string(n)
		case asListed:
			position := c.keys.find(t.bytes(n))
			if position < 0 {
				return false
			}
			*(*string)(at) = c.keys.keys[position]
		case asFixed:
			return c.kinds != aString || string(t.bytes(n)) == c.text
		case asBoolean:
			*(*bool)(at) = n.isTrue()
		case asInt64:
			*(*uint64)(at) = n.bits
		case asDouble:
			*(*float64)(at) = n.double()
		case asSizedInteger:
			storeInteger(c.size, at, n.bits)
		case asWideInteger:
			*(*exact)(at) = n.exact()
		case asFreeForm:
			*(*any)(at) = t.any(n)
		case asJSONText:
			*(*string)(at) = string(t.canonical(n))
		case asRecord:
			return t.readRecord(c, at, n)
		case asList:
			return t.readItems(c, at, n, t.first(n), n.size())
		case asMap:
			return t.readMap(c, at, n, n.size())
		case asTuple:
			return t.readTuple(c, at, n)
		case asUnion:
			if c.must != nil && n.isObject() {
				return t.readBranching(c, at, n)
			}
			chosen := &c.choices[t.positionIn(c, n)]
			return t.readVariant(c, chosen, chosen.codec, at, n)
		case asConverted:
			if converts {
				return t.readConverted(c, at, n)
			}
		case asChecked:
			if !c.passes(t, n) {
				return false
			}
			c = c.inner
			continue
		case asCheckedLast:
			return t.read(c.inner, at, n) && c.passes(t, n)
		case asCases:
			c = t.caseToRead(c, n)
			continue
		case asVersioned:
			was, isNewer := t.version, t.isNewer(c.must)
			t.version = c.must.version
			isRead := !isNewer && t.read(c.inner, at, n)
			t.version = was
			return isRead
		case asPointer:
			target := t.allocate(c.inner, n)
			*(*address)(at) = target
			c, at = c.inner, target
			continue
		case asNullable:
			if c = c.inner; !n.isNull() {
				continue
			}
		case asMaybe:
			if *c.stateOf(at) = maybeNull; !n.isNull() {
				*c.stateOf(at), c = maybeValue, c.inner
				continue
			}
		case asHolder, asMasked:
			c = c.inner
			continue
		}
		return true
	}
	return false
}

func storeInteger(size uintptr, at address, bits uint64) {
	switch size {
	case 1:
		*(*uint8)(at) = uint8(bits)
	case 2:
		*(*uint16)(at) = uint16(bits)
	case 4:
		*(*uint32)(at) = uint32(bits)
	default:
		*(*uint64)(at) = bits
	}
}

func (t *tape) readConverted(c *codec, at address, n *node) bool {
	json := reflect.New(c.inner.typ).UnsafePointer()
	if !t.read(c.inner, json, n) {
		return false
	}
	if c.conversion.decode(json, at) != nil {
		t.unheld, t.unheldAs = n, c.conversion.name
		return false
	}
	return true
}

func (t *tape) readRecord(c *codec, at address, object *node) bool {
	found, extra := 0, 0
	for m := t.first(object); m != nil; m = t.next(object, m) {
		own := c.guess(m)
		if !own.short.fits(t.text, m) {
			if own = t.fieldOf(c, m, own); own == nil {
				m.isPassedOver, extra = false, extra+1
				continue
			}
		}
		m.isPassedOver, found = true, found+own.demanded
		if !own.kinds.has(m.kind) {
			return false
		} else if own.passes != nil && !own.passes(t, m) {
			return false
		}
		into := unsafe.Add(at, own.offset)
		switch op := own.op; {
		case op == asString && !own.isPointer:
			*(*string)(into) = t.string(m)
		case op == asString && m.size() <= shortString:
			text := t.strings.next()
			*text, *(**string)(into) = t.string(m), text
		case op == asBoolean && own.isPointer:
			flag := t.booleans.next()
			*flag, *(**bool)(into) = m.bits != 0, flag
		default:
			if own.isPointer {
				target := t.allocate(own.leaf, m)
				*(*address)(into), into = target, target
			}
			if op == asInt64 {
				*(*uint64)(into) = m.bits
			} else if !t.read(own.leaf, into, m) {
				return false
			}
		}
	}
	// Keys on a tape are distinct, so a count tells whether any is missing.
	if found != c.required {
		return false
	} else if extra == 0 || c.rest == nil {
		return extra == 0 || !c.isStrict
	}
	return t.readMap(c.rest.codec, unsafe.Add(at, c.rest.offset), object, extra)
}

// noField has a key that no member can have.
var noField = field{short: shortKey{size: maxText}}

func (c *codec) guess(m *node) *field {
	if position := int(c.guesses[m.keyHash]); position < len(c.fields) {
		return &c.fields[position]
	}
	return &noField
}

// fieldOf gives nil for a member that has no field. The guess may still be right if its key is long.
func (t *tape) fieldOf(c *codec, m *node, guess *field) *field {
	if key := t.key(m); len(key) > 16 && string(key) == guess.key {
		return guess
	} else if position := c.keys.find(key); position >= 0 {
		return &c.fields[position]
	}
	return nil
}

// readMap makes a map of so many members of an object: all, or those that no field has taken.
func (t *tape) readMap(c *codec, at address, object *node, count int) (isRead bool) {
	switch c.usual {
	case anyType:
		isRead = readUsualMap(t, c.inner, (*map[string]any)(at), object, count, &t.spare.freeForm)
	case stringType:
		isRead = readUsualMap(t, c.inner, (*map[string]string)(at), object, count, &t.spare.text)
	default:
		isRead = t.readOtherMap(c, at, object, count)
	}
	if !isRead {
		// A map's keys may be sensitive, so the path ends at the map.
		t.unheld = object
	}
	return isRead
}

func readUsualMap[V any](t *tape, value *codec, into *map[string]V, object *node, count int, room *V) bool {
	made := make(map[string]V, count)
	for m := t.first(object); m != nil; m = t.next(object, m) {
		if m.isPassedOver && count < object.size() {
			continue
		} else if !t.read(value, address(room), m) {
			return false
		}
		made[t.keyString(m)] = *room
	}
	*into = made
	return true
}

func (t *tape) readOtherMap(c *codec, at address, object *node, count int) bool {
	made := reflect.MakeMapWithSize(c.typ, count)
	key, value := reflect.NewAt(c.typ.Key(), address(&t.spare.text)).Elem(), reflect.New(c.inner.typ)
	for m := t.first(object); m != nil; m = t.next(object, m) {
		if m.isPassedOver && count < object.size() {
			continue
		} else if !t.read(c.inner, value.UnsafePointer(), m) {
			return false
		}
		t.spare.text = t.keyString(m)
		made.SetMapIndex(key, value.Elem())
		value.Elem().SetZero()
	}
	_, room := t.roomFor(c)
	room.Set(made)
	*(*map[string]any)(at) = t.spare.members
	return true
}

// readItems makes a slice of so many items of a list, from m on.
func (t *tape) readItems(c *codec, at address, list, m *node, count int) bool {
	items := t.allocateItems(c, list, count)
	for i := uintptr(0); m != nil; i, m = i+1, t.next(list, m) {
		if into := unsafe.Add(address(unsafe.SliceData(items)), i*c.inner.size); c.inner.op == asString && m.isString() {
			*(*string)(into) = t.string(m)
		} else if !t.read(c.inner, into, m) {
			return false
		}
	}
	*(*[]struct{})(at) = items
	return true
}

func (t *tape) readTuple(c *codec, at address, list *node) bool {
	m := t.first(list)
	for i := 0; i < len(c.fields) && m != nil; i, m = i+1, t.next(list, m) {
		if !t.read(c.fields[i].codec, unsafe.Add(at, c.fields[i].offset), m) {
			return false
		}
	}
	if m == nil || c.rest == nil {
		return m == nil || !c.isStrict
	}
	return t.readItems(c.rest.codec, unsafe.Add(at, c.rest.offset), list, m, list.size()-len(c.fields))
}

// readVariant takes one of the codecs of the chosen variant.
func (t *tape) readVariant(union *codec, chosen *choice, c *codec, at address, n *node) bool {
	if chosen.isKeyed {
		if !n.isObject() || n.size() == 0 {
			return false
		}
		n = t.first(n)
	}
	var held any
	var target address
	if chosen.box != nil {
		target = t.spareFor(c)
	}
	if target == nil {
		made := reflect.New(c.typ)
		held, target = made.Interface(), made.UnsafePointer()
	}
	if !chosen.isBare && !t.read(c, target, n) {
		return false
	}
	if chosen.box != nil {
		held = chosen.box(target)
	}
	union.form.hold(address(&t.spare.union), held)
	*(*anyUnion)(at) = t.spare.union
	return true
}

func (t *tape) positionIn(union *codec, n *node) int {
	if union.byKind != nil {
		return union.byKind[n.kind]
	} else if union.form.choose != nil {
		// A value has the same variant in a message of any version.
		was := t.version
		t.version = pastAllVersions
		position := union.form.choose(t, n)
		t.version = was
		return position
	}
	last := len(union.choices) - 1
	tag := t.member(n, union.form.tag)
	if tag.isString() {
		if position := union.keys.find(t.bytes(tag)); position >= 0 {
			return union.byTag[position]
		}
		return last
	}
	value := t.any(tag)
	if tag.isNumber() {
		value = tag.double()
	}
	for position, own := range union.choices {
		for _, other := range own.tags {
			if other == value {
				return position
			}
		}
	}
	return last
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
		members := make(map[string]any, n.size())
		for m := t.first(n); m != nil; m = t.next(n, m) {
			members[t.keyString(m)] = t.any(m)
		}
		return members
	}
	return nil
}
