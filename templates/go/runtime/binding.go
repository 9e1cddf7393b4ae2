package contract

import (
	"math/bits"
	"slices"
)

// Binding a codec to a check hands the check's tables down to the codecs of the fields and items. One pass then
// reads or writes a value and checks it, and what a Go type ensures is never asked. A bound codec only shows
// that a value is valid. Where it is in doubt, the whole document is judged as usual, which explains a refusal.

// checked is the part of an asChecked codec, for what binding can't hand down.
type checked struct {
	// A value is written by inner. It is taped, and judged by must.
	must *check
	// A node has to pass a test, and is then read by reader.
	passes test
	reader *codec
}

type test = func(t *tape, n *node) bool

type binding struct {
	plain *codec
	must  *check
}

// bindings is guarded by preparing.
var bindings = map[binding]*codec{}

// boundCodec takes the codec of the form's type, or that of a free-form value that stands in for one.
func (f *form) boundCodec(plain *codec) *codec {
	if c := f.bound.Load(); c != nil && c.number == plain.number {
		return c
	}
	linking.Do(linkChecks)
	preparing.Lock()
	defer preparing.Unlock()
	f.bound.Store(bind(plain, f.accept))
	return f.bound.Load()
}

func bind(plain *codec, must *check) *codec {
	c := bindings[binding{plain, must}]
	if c == nil {
		// Types and checks can lead back to themselves.
		c = new(codec)
		bindings[binding{plain, must}] = c
		*c = plain.boundTo(must)
	}
	return c
}

func (plain *codec) boundTo(must *check) codec {
	c := *plain
	switch c.op {
	case asNullable, asMaybe:
		if narrowed(must, kindNull) != nil {
			c.kinds &^= aNull
		}
		fallthrough
	case asPointer, asHolder, asMasked, asConverted:
		c.inner = bind(c.inner, must)
		return c
	case asUnion:
		return plain.boundUnion(must)
	case asRecord, asMap:
		return plain.boundContainer(must, kindObject)
	case asList, asTuple:
		return plain.boundContainer(must, kindArray)
	case asFreeForm, asJSONText:
		if must == nil {
			return c
		}
	case asFixed:
		if left := narrowed(must, kindString); c.kinds == aString && (left == nil || slices.Contains(left.among, c.text)) {
			return c
		}
	default:
		return plain.boundScalar(must)
	}
	return plain.checkedBy(must, plain, must.test)
}

// narrowed follows a check as far as the kind of a value decides it.
func narrowed(must *check, k kind) *check {
	for must != nil && !must.takes.has(k) {
		switch {
		case must.among != nil && k == kindString:
			return must
		case must.only != 0 && !must.only.has(k):
			must = must.orElse
		case must.visits() || must.when != nil || must.fails != nil || must.steps != nil:
			return must
		default:
			must = must.calls
		}
	}
	return nil
}

func (c *check) visits() bool {
	return c.members != nil || c.others != nil || c.tag != "" || c.items != nil || c.prefix != nil || c.branches != nil
}

func (c *check) test(t *tape, n *node) bool {
	return t.run(c, n)
}

func allOf(tests []test) test {
	if len(tests) == 1 {
		return tests[0]
	}
	first, others := tests[0], allOf(tests[1:])
	return func(t *tape, n *node) bool { return first(t, n) && others(t, n) }
}

func (plain *codec) checkedBy(must *check, reader *codec, passes test) codec {
	c := wrapped(asChecked, plain.typ, plain)
	c.kinds, c.kind, c.checked = reader.kinds, plain.kind, checked{must, passes, reader}
	return *c
}

// boundScalar serves the values that are checked as those of its first kind are, such as the safe integers.
func (plain *codec) boundScalar(must *check) codec {
	c, left := *plain, narrowed(must, kind(bits.TrailingZeros16(uint16(plain.kinds))))
	for k := kindNull; k <= kindString; k++ {
		if narrowed(must, k) != left {
			c.kinds &^= 1 << k
		}
	}
	switch {
	case left == nil:
		return c
	case c.op == asString && left.among != nil && left.fails != nil:
		c.op, c.keys = asListed, newKeyTable(left.among)
		return c
	case left.among == nil && left.when == nil && left.fails == nil && left.calls == nil && !left.visits():
		return plain.checkedBy(must, &c, left.steps)
	}
	return plain.checkedBy(must, plain, must.test)
}

func (plain *codec) boundUnion(must *check) codec {
	c := *plain
	c.choices = slices.Clone(c.choices)
	table := narrowed(must, kindObject)
	if table != nil && table.branches != nil && len(table.branches) <= 64 && table.when == nil && table.calls == nil && table.steps == nil {
		c.must, c.inner = table, plain
	}
	for i, own := range plain.choices {
		if own.isKeyed || own.isBare {
			return plain.checkedBy(must, plain, must.test)
		}
		bound := &c.choices[i]
		bound.codec = bind(own.codec, must)
		if accept := own.of.(generated).form().accept; c.must != nil && slices.Contains(table.branches, accept) {
			bound.branch, bound.alone = accept, bind(own.codec, accept)
			if !table.exactlyOne && own.codec.kinds == anObject {
				bound.codec = bound.alone
			}
		}
	}
	return c
}

// A split is a check of a list or an object, taken apart: one table for the entries, one check of the keys
// that have no field, the checks that ask about a field, and tests of the whole.
type split struct {
	table, keys *check
	asking      []*check
	tests       []test
}

func (plain *codec) split(must *check, k kind) (parts split) {
	for part := narrowed(must, k); part != nil; part = narrowed(must, k) {
		tag := plain.fieldAt(part.tag)
		isSettled := part.tag != "" && part.calls == nil && tag != nil && tag.codec.op == asFixed && tag.codec.kinds == aString
		isTable := part.visits() && part.branches == nil && parts.table == nil && plain.fits(part)
		isOfKeys := part.onlyKeys && part.members == nil && k == kindObject && parts.keys == nil && plain.keysPass(part.others)
		if part.fails != nil || part.visits() && !isSettled && !isTable && !isOfKeys || part.when != nil && plain.fieldAt(part.asks) == nil {
			parts.tests = append(parts.tests, part.test)
			break
		}
		if part.when != nil {
			parts.asking = append(parts.asking, part)
		}
		if part.steps != nil {
			parts.tests = append(parts.tests, part.steps)
		}
		if must = part.calls; isSettled {
			must, _ = part.at(part.indexed().members.find(padded(tag.codec.text)))
		} else if isTable {
			parts.table = part
		} else if isOfKeys {
			parts.keys = part.others
		}
	}
	return parts
}

// keysPass reports whether every field passes a check that looks only at its key.
func (c *codec) keysPass(must *check) bool {
	t := newTape()
	defer t.release()
	return !slices.ContainsFunc(c.fields, func(own field) bool {
		t.text = append(append(t.text[:0], own.key...), padding...)
		return !t.run(must, &node{keySize: uint32(len(own.key))})
	})
}

func (c *codec) fieldAt(key string) *field {
	if c.op == asRecord {
		if position := c.keys.find(padded(key)); position >= 0 {
			return &c.fields[position]
		}
	}
	return nil
}

// fits reports whether the type has a place for each check of a table.
func (c *codec) fits(table *check) bool {
	if c.kinds == anArray {
		return table.members == nil && table.others == nil && table.tag == "" && len(table.prefix) <= len(c.fields)
	}
	hasNoField := func(m member) bool { return c.fieldAt(m.key) == nil }
	return table.tag == "" && table.items == nil && table.prefix == nil && !slices.ContainsFunc(table.members, hasNoField) &&
		(!table.readsKeys || len(table.members) == len(c.fields))
}

func (plain *codec) boundContainer(must *check, k kind) codec {
	c, parts := *plain, plain.split(must, k)
	table := parts.table
	if table == nil {
		table = new(check)
	}
	c.isStrict, c.fields = true, slices.Clone(c.fields)
	for i := range c.fields {
		own := &c.fields[i]
		ownCheck := table.item(i)
		if k == kindObject {
			ownCheck, own.demanded = table.at(table.indexed().members.find(padded(own.key)))
		}
		for _, part := range parts.asking {
			if part.asks == own.key {
				ownCheck, own.demanded = &check{calls: ownCheck, steps: part.when}, 1
			}
		}
		if own.codec.op == asFixed {
			own.demanded = 1
		}
		own.codec = bind(own.codec, ownCheck)
		leaf, op := own.codec, &own.op
		if leaf.op == asPointer {
			leaf, op = leaf.inner, &own.targetOp
		}
		if *op = leaf.op; leaf.op == asChecked && leaf.reader.op == asString {
			*op, own.passes = asString, leaf.passes
		}
		c.required += own.demanded
	}
	if parts.keys != nil {
		table = &check{readsKeys: true, others: &check{calls: table.others, steps: parts.keys.test}}
	}
	if c.rest != nil {
		c.rest = &field{offset: c.rest.offset, codec: c.rest.codec.withEntriesBoundTo(table)}
	} else if c.inner != nil {
		c = *c.withEntriesBoundTo(table)
	}
	if parts.tests == nil {
		return c
	}
	return plain.checkedBy(must, &c, allOf(parts.tests))
}

// withEntriesBoundTo binds a list or a map to what a table asks of the entries that it doesn't name.
func (plain *codec) withEntriesBoundTo(table *check) *codec {
	c := *plain
	switch {
	case c.op == asList:
		c.inner = bind(c.inner, table.items)
	case table.readsKeys:
		// Only the member's own node has its key.
		c.inner = pointer(c.inner.checkedBy(table.others, c.inner, table.others.test))
	default:
		c.inner = bind(c.inner, table.others)
	}
	return &c
}
