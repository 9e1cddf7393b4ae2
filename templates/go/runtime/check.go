package contract

import "sync/atomic"

// A check judges one value. When the tape is quiet, it gives false at the first failure. When the
// tape is reporting, it records each failure and gives true. A nil check passes everything.
//
// The usual checks are tables, which take less text and less time to build than code does. The parts
// that are set apply in this order.
type check struct {
	// A value of these kinds passes at once, and so does one of these strings.
	takes kinds
	among []string
	seals bool
	tally []string
	// A value of any other kind than only is left to orElse. So is one whose member under the key asks
	// fails the test when, as an absent one does.
	only   kinds
	asks   string
	when   func(t *tape, member *node) bool
	orElse *check

	// For an object: its members by key, and the others. With a tag, the object itself is checked: by
	// the member that has the tag's value as its key, by others, or by untagged if it has no tag.
	members  []member
	others   *check
	tag      string
	untagged *check
	// others looks at each member's key too, or at nothing else.
	readsKeys, onlyKeys bool

	// For a list: its first items, and each later one.
	prefix []*check
	items  *check

	// The value has to pass some of these, or exactly one. Otherwise it fails, with the issues of explainer.
	branches   []*check
	exactlyOne bool
	explainer  *check

	fails *issue
	// With a memo, which tells this check from all others, the results of calls are remembered.
	memo uint32
	// calls runs under the version. If that is later than the one in hand, ifNewer runs instead, and fails.
	hasVersion bool
	version    int32
	ifNewer    *check
	// steps runs only if calls has found no failure.
	whenValid bool
	calls     *check
	steps     func(t *tape, n *node) bool

	index atomic.Pointer[indexOfCheck]
}

type member struct {
	key      string
	required bool
	check    *check
}

const required, optional = true, false

// Go can't initialise variables that refer to each other, so a recursive check starts empty, and is
// linked to its definition before its first use.
type link struct{ check, definition *check }

func linkChecks() {
	for _, l := range links {
		l.check.calls = l.definition
	}
}

type indexOfCheck struct {
	members, among keyTable
	// In the order of their paths.
	required []string
	sieve    sieve
	// The kinds of which every value passes, and those of which none does.
	taken, refused kinds
	// The table only requires a few keys.
	onlyRequires bool
}

func (c *check) keys() (keys []string) {
	for _, m := range c.members {
		keys = append(keys, m.key)
	}
	return keys
}

func (c *check) indexed() *indexOfCheck {
	if index := c.index.Load(); index != nil {
		return index
	}
	return c.makeIndex()
}

func (c *check) makeIndex() *indexOfCheck {
	index := &indexOfCheck{members: newKeyTable(c.keys()), among: newKeyTable(c.among), sieve: sieveOf(c)}
	index.onlyRequires = c.others == nil && len(c.members) <= fewStrings
	for _, m := range c.members {
		if index.onlyRequires = index.onlyRequires && m.check == nil; m.required {
			index.required = append(index.required, m.key)
		}
	}
	for k := kindNull; k < kindObject; k++ {
		if left := narrowed(c, k); left == nil {
			index.taken |= 1 << k
		} else if refuses(c, k) && (k != kindString || left.among == nil) {
			index.refused |= 1 << k
		}
	}
	sortByPath(index.required)
	c.index.Store(index)
	return index
}

// at gives the check of the member at a position of the index, and 1 if that member is required.
func (c *check) at(position int) (found *check, required int) {
	if position < 0 {
		return c.others, 0
	}
	m := &c.members[position]
	if m.required {
		required = 1
	}
	return m.check, required
}

func (c *check) lists(text []byte) bool {
	if len(c.among) > fewStrings {
		return c.indexed().among.find(text) >= 0
	}
	return isOneOf(text, c.among)
}

// So many are quicker to compare than to look up.
const fewStrings = 6

func (c *check) item(position int) *check {
	if position < len(c.prefix) {
		return c.prefix[position]
	}
	return c.items
}

type judgeState struct {
	reporting bool
	// The run only asks whether a value passes, and so may well fail.
	isTrying bool
	// How many failures have been met while reporting.
	failed  int
	version int32
	// The keys that the contestant in hand declares.
	tally   int64
	flags   []flag
	known   verdicts
	keyNode node
	edits   []edit
	// The arguments of a transition.
	context, to any
	// For large lists and objects, by node: members by key, and entries in the order that rules take them.
	keyIndexes map[uint32]keyIndex
	ordered    map[uint32][]uint32
}

// An edit removes or sets the member that a path leads to from a node. With no path, it removes the node.
type edit struct {
	node  uint32
	path  []string
	value any
}

// A flag is an answer that a check has named for its later steps.
type flag struct {
	name  string
	holds bool
}

func (s *judgeState) reset() {
	if s.edits != nil || s.context != nil || s.to != nil || s.keyIndexes != nil || s.ordered != nil {
		s.edits, s.context, s.to, s.keyIndexes, s.ordered = nil, nil, nil, nil, nil
	}
}

// visit is run, for the runtime's loops, into which it is inlined.
func (t *tape) visit(c *check, n *node) bool {
	return c == nil || uint32(c.takes)&(1<<(n.kind&31)) != 0 || t.run(c, n)
}

func (t *tape) run(c *check, n *node) bool {
	if c == nil || c.takes.has(n.kind) || c.among != nil && n.isString() && c.lists(t.bytes(n)) {
		return true
	}
	if c.seals {
		t.seal(n)
	}
	if c.tally != nil {
		t.tallyKeys(n, c.tally...)
	}
	if c.only != 0 && !c.only.has(n.kind) || c.when != nil && !c.when(t, t.member(n, c.asks)) {
		return t.run(c.orElse, n)
	}
	valid := true
	switch {
	case c.tag != "":
		valid = t.run(t.caseOf(c, n), n)
	case c.members != nil || c.others != nil:
		valid = t.runMembers(c, n)
	case c.items != nil || c.prefix != nil:
		for i, m := 0, t.first(n); m != nil && valid; i, m = i+1, t.next(n, m) {
			valid = t.visit(c.item(i), m)
		}
	case c.branches != nil:
		valid = t.passesBranches(c, n) || !t.explain(c.explainer, n)
	case c.fails != nil:
		valid = !t.failAt(n, c.fails.at, c.fails.keyword, c.fails.message)
	case c.memo != 0:
		return t.once(c, n)
	case c.hasVersion && t.isNewer(c):
		return t.run(c.ifNewer, n)
	case c.hasVersion:
		return t.under(c.version, c.calls, n)
	case c.whenValid:
		failed := t.failed
		return t.visit(c.calls, n) && (t.failed != failed || c.steps(t, n))
	}
	return valid && t.visit(c.calls, n) && (c.steps == nil || c.steps(t, n))
}

func (t *tape) caseOf(c *check, object *node) *check {
	tag := t.member(object, c.tag)
	if tag.isAbsent() {
		return c.untagged
	}
	if !tag.isString() {
		return c.others
	}
	chosen, _ := c.at(c.indexed().members.find(t.bytes(tag)))
	return chosen
}

func (t *tape) runMembers(c *check, object *node) bool {
	index, found, putOff := c.indexed(), 0, false
	if index.onlyRequires {
		return !t.failMissing(object, index.required)
	}
	for m := t.first(object); m != nil; m = t.next(object, m) {
		head, tail := endsOf(t.text, m.keyAt, m.keySize)
		position, isSure := index.members.glance(head, tail, m.keySize)
		if !isSure {
			position = index.members.find(t.key(m))
		}
		own, required := c.at(position)
		found += required
		// A scalar or a missing key often settles a try, and costs less than a list or an object does.
		if t.isTrying && m.kind >= kindArray {
			putOff = putOff || own != nil
		} else if !t.visit(own, m) {
			return false
		}
	}
	// Keys on a tape are distinct, so a count tells whether any is missing.
	if found < len(index.required) && t.failMissing(object, index.required) {
		return false
	}
	for m := t.first(object); putOff && m != nil; m = t.next(object, m) {
		if m.kind >= kindArray {
			if own, _ := c.at(index.members.find(t.key(m))); !t.visit(own, m) {
				return false
			}
		}
	}
	return true
}

func (t *tape) try(c *check, n *node) bool {
	wasReporting, wasTrying := t.reporting, t.isTrying
	t.reporting, t.isTrying = false, true
	valid := t.run(c, n)
	t.reporting, t.isTrying = wasReporting, wasTrying
	return valid
}

// explain fails with the issues of another check, and reports whether this one should stop.
//
//go:noinline
func (t *tape) explain(c *check, n *node) bool {
	return !t.reporting || !t.run(c, n)
}

func (t *tape) isNewer(c *check) bool {
	return c.ifNewer != nil && c.version > t.version
}

func (t *tape) under(version int32, c *check, n *node) bool {
	was := t.version
	t.version = version
	valid := t.run(c, n)
	t.version = was
	return valid
}
