package contract

import (
	"math/bits"
	"slices"
)

// A sieve is a key that an object needs to pass a check, perhaps with the only strings that it can have.
// Most branches of a union fail there.
type sieve struct {
	key    string
	listed *keyTable
}

// refuses reports whether a check fails every value of a kind, but for the strings that it lists.
func refuses(c *check, k kind) bool {
	c = narrowed(c, k)
	return c != nil && c.fails != nil && c.when == nil && !c.visits() && (c.only == 0 || c.only.has(k))
}

func sieveOf(c *check) (found sieve) {
	if c = narrowed(c, kindObject); c == nil || c.when != nil {
		return found
	}
	if c.tag != "" && refuses(c.untagged, kindObject) && refuses(c.others, kindObject) {
		return sieve{c.tag, pointer(newKeyTable(c.keys()))}
	}
	for _, m := range c.members {
		if m.required && refuses(m.check, kindString) {
			return sieve{m.key, pointer(newKeyTable(narrowed(m.check, kindString).among))}
		} else if m.required && found.key == "" {
			found.key = m.key
		}
	}
	return found
}

// stops takes an object's member under the sieve's key.
func (s *sieve) stops(t *tape, m *node) bool {
	return m.isAbsent() || s.listed != nil && m.isString() && s.listed.find(t.bytes(m)) < 0
}

const mostVerdicts = 64

// verdicts say which of some branches an object passes, one bit for each.
type verdicts struct {
	object   *node
	branches []*check
	passed   uint64
}

//go:noinline
func (t *tape) passes(c *check, n *node) bool {
	if n == t.known.object && !t.isTrying {
		if i := slices.Index(t.known.branches, c); i >= 0 {
			return t.known.passed>>i&1 != 0
		}
	}
	// A metered run has to spend what it would in any language.
	if c != nil && !t.isMetered {
		if index := c.indexed(); (index.taken | index.refused).has(n.kind) {
			return index.taken.has(n.kind)
		} else if s := &index.sieve; s.key != "" && n.isObject() && s.stops(t, t.member(n, s.key)) {
			return false
		}
	}
	return t.try(c, n)
}

func (t *tape) passesBranches(c *check, n *node) bool {
	count := 0
	for i := 0; i < len(c.branches) && (count == 0 || c.exactlyOne); i++ {
		if t.passes(c.branches[i], n) {
			count++
		}
	}
	return count == 1
}

// readBranching reads an object into a union whose check is a table of branches. It puts off the likeliest branch.
// If all the others fail, the object is valid just if it passes that one, which its reading then shows.
func (t *tape) readBranching(c *codec, at address, n *node) bool {
	branches, likeliest, passed := c.must.branches, -1, uint64(0)
	key, m := "", &absentNode
	for i, branch := range branches {
		s := &branch.indexed().sieve
		if s.key != "" && s.key != key {
			key, m = s.key, t.member(n, s.key)
		}
		switch {
		case s.key != "" && s.stops(t, m):
		case s.key != "" && likeliest < 0:
			likeliest = i
		case t.try(branch, n):
			passed |= 1 << i
		}
	}
	isAssumed := likeliest >= 0 && passed == 0
	if isAssumed || likeliest >= 0 && t.try(branches[likeliest], n) {
		passed |= 1 << likeliest
	}
	if passed == 0 || c.must.exactlyOne && bits.OnesCount64(passed) > 1 {
		return false
	}
	// Choosing the variant asks about the same branches, under no version.
	if t.version == pastAllVersions {
		t.known = verdicts{n, branches, passed}
	}
	position := t.positionIn(c, n)
	t.known.object = nil
	chosen := &c.choices[position]
	if isAssumed && chosen.branch == branches[likeliest] {
		return t.readVariant(c, chosen, chosen.alone, at, n)
	}
	return (!isAssumed || t.try(branches[likeliest], n)) && t.readVariant(c, chosen, c.inner.choices[position].codec, at, n)
}

// contest takes two checks for each contestant: whether it accepts a value, and one that tallies the
// keys that it declares. It gives the first that accepts with the most of those, or -1.
func (t *tape) contest(n *node, contestants ...*check) int {
	winner, most := -1, int64(-1)
	for i := 0; i < len(contestants); i += 2 {
		if !t.passes(contestants[i], n) {
			continue
		}
		if winner < 0 {
			winner = i / 2
			continue
		}
		if most < 0 {
			most = t.count(contestants[2*winner+1], n)
		}
		if declared := t.count(contestants[i+1], n); declared > most {
			winner, most = i/2, declared
		}
	}
	return winner
}

func (t *tape) tallyKeys(n *node, keys ...string) {
	for _, key := range keys {
		if t.has(n, key) {
			t.tally++
		}
	}
}

// count gives what a check tallies, and leaves the tally as it was.
func (t *tape) count(c *check, n *node) int64 {
	before := t.tally
	t.try(c, n)
	counted := t.tally - before
	t.tally = before
	return counted
}
