package contract

import (
	"math/bits"
	"slices"
)

// Binding a codec to a check hands the check's tables down to the codecs of the fields and items. One pass then
// reads or writes a value and checks it, and what a Go type ensures is never asked. A bound codec only shows
// that a value is valid. Where it is in doubt, the whole document is judged as usual, which explains a refusal.

type test = func(t *tape, n *node) bool

type binding struct {
	plain *codec
	must  *check
}

// bindings is guarded by preparing.
var bindings = map[binding]*codec{}

func (f *form) boundCodec(plain *codec) *codec {
	if c := f.bound.Load(); c != nil {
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
	return plain.testedBy(must.test)
}

// narrowed follows a check as far as the kind of a value decides it.
func narrowed(must *check, k kind) *check {
	for must != nil && !must.takes.has(k) {
		switch {
		case must.among != nil && k == kindString:
			return must
		case must.only != 0 && !must.only.has(k):
			must = must.orElse
		case len(must.branches) == 1 && must.when == nil && must.calls == nil && must.steps == nil:
			must = must.branches[0]
		case must.visits() || must.when != nil || must.fails != nil || must.steps != nil || must.hasVersion:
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

// inside gives a codec that does an operation around this one.
func (c *codec) inside(op operation) codec {
	outer := wrapped(op, c.typ, pointer(*c))
	outer.kinds, outer.kind = c.kinds, c.kind
	return *outer
}

func (c *codec) testedBy(passes test) codec {
	outer := c.inside(asChecked)
	outer.passes = passes
	return outer
}

// boundScalar serves the values that are checked as those of its first kind are, such as the safe integers.
func (plain *codec) boundScalar(must *check) codec {
	c, left := *plain, narrowed(must, kind(bits.TrailingZeros16(uint16(plain.kinds))))
	for k := kindNull; k <= kindString; k++ {
		if narrowed(must, k) != left {
			c.kinds &^= 1 << k
		}
	}
	if left == nil {
		return c
	}
	callsNothing := left.calls == nil || c.kinds == aString && !left.hasVersion && narrowed(left.calls, kindString) == nil
	switch {
	case c.op == asString && left.among != nil && left.fails != nil:
		c.op, c.keys = asListed, newKeyTable(left.among)
		return c
	case left.among == nil && left.when == nil && left.fails == nil && callsNothing && !left.visits():
		return c.testedBy(left.steps)
	}
	return plain.testedBy(must.test)
}

func (plain *codec) boundUnion(must *check) codec {
	c := *plain
	c.choices = slices.Clone(c.choices)
	table := narrowed(must, kindObject)
	if table != nil && table.branches != nil && len(table.branches) <= mostVerdicts && table.when == nil && table.calls == nil && table.steps == nil {
		c.must, c.inner = table, plain
	}
	for i, own := range plain.choices {
		if own.isKeyed || own.isBare {
			return plain.testedBy(must.test)
		}
		bound := &c.choices[i]
		bound.codec = bind(own.codec, must)
		if accept := own.of.(generated).form().accept; c.must != nil && slices.Contains(table.branches, accept) {
			bound.branch, bound.alone = accept, bind(own.codec, accept)
			// A value that is written need pass no more than that.
			if !table.exactlyOne && own.codec.kinds == anObject {
				bound.codec = bound.alone
			}
		}
	}
	return c
}

// A split is a check of a list or an object, taken apart: one table for the entries, one check of the keys
// that have no field, the checks that ask about a field, further required keys, and tests of the whole, some
// of which come last.
type split struct {
	table, keys      *check
	asking           []*check
	demanded         []string
	tests, lastTests []test
	// The part that sets the version for all those, and one that needs cases.
	versioned, open *check
}

func (plain *codec) split(must *check, k kind) (parts split) {
	// No part so far can depend on the version.
	isBare := true
	for part := narrowed(must, k); part != nil; part = narrowed(must, k) {
		next, isSettled, needsCases := plain.settle(part)
		if needsCases {
			return split{open: part}
		}
		fits := part.visits() && part.branches == nil && plain.fits(part)
		isDemand := fits && part.members != nil && part.indexed().onlyRequires
		isTable := fits && !isDemand && parts.table == nil
		isOfKeys := part.onlyKeys && part.members == nil && k == kindObject && parts.keys == nil && plain.keysPass(part.others)
		hasNoPlace := part.visits() && !isSettled && !isDemand && !isTable && !isOfKeys
		asksOfExtra := part.when != nil && plain.fieldAt(part.asks) == nil
		mayVersionAll := isBare && part.when == nil && (parts.versioned == nil || parts.versioned.version == part.version)
		if part.fails != nil || hasNoPlace || asksOfExtra || part.hasVersion && !mayVersionAll {
			parts.tests = append(parts.tests, part.test)
			break
		}
		if part.when != nil {
			parts.asking = append(parts.asking, part)
		}
		if part.whenValid {
			parts.lastTests = append([]test{part.steps}, parts.lastTests...)
		} else if part.steps != nil {
			parts.tests = append(parts.tests, part.steps)
		}
		isBare = isBare && part.when == nil && part.steps == nil && !isTable && !isOfKeys
		switch must = part.calls; {
		case isSettled:
			must = next
		case isDemand:
			parts.demanded = append(parts.demanded, part.indexed().required...)
		case isTable:
			parts.table = part
		case isOfKeys:
			parts.keys = part.others
		case part.hasVersion && parts.versioned == nil:
			parts.versioned = part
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
	if parts.open != nil {
		return plain.withCases(must, parts.open)
	}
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
		if own.codec.op == asFixed || slices.Contains(parts.demanded, own.key) {
			own.demanded = 1
		}
		own.setCodec(bind(own.codec, ownCheck))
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
	if parts.tests != nil {
		c = c.testedBy(allOf(parts.tests))
	}
	if parts.lastTests != nil {
		c = c.testedBy(allOf(parts.lastTests))
		c.op = asCheckedLast
	}
	if parts.versioned != nil {
		c = c.inside(asVersioned)
		c.must = parts.versioned
	}
	return c
}

// withEntriesBoundTo binds a list or a map to what a table asks of the entries that it doesn't name.
func (plain *codec) withEntriesBoundTo(table *check) *codec {
	c := *plain
	switch {
	case c.op == asList:
		c.inner = bind(c.inner, table.items)
	case table.readsKeys:
		// Only the member's own node has its key.
		c.inner = pointer(c.inner.testedBy(table.others.test))
	default:
		c.inner = bind(c.inner, table.others)
	}
	return &c
}
