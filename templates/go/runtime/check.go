package contract

// A check judges one value. When the tape is quiet, it gives false at the first failure. When the
// tape is reporting, it records each failure and gives true.
type check func(t *tape, n *node) bool

type judgeState struct {
	reporting bool
	// How many failures have been met while reporting.
	failed  int
	version int32
	// What checks that never fail have counted: undeclared keys, or bytes.
	tally   int64
	keyNode node
	edits   []edit
	// The arguments of a transition.
	context, to any
	// For large lists and objects, by node: members by key, and entries in the order that rules take them.
	keyIndexes map[uint32]keyIndex
	ordered    map[uint32][]uint32
}

// An edit removes a value, or removes or sets one of its members.
type edit struct {
	node         uint32
	member, sets bool
	key          string
	value        any
}

func (s *judgeState) reset() {
	if s.edits != nil || s.context != nil || s.to != nil || s.keyIndexes != nil || s.ordered != nil {
		s.edits, s.context, s.to, s.keyIndexes, s.ordered = nil, nil, nil, nil, nil
	}
}

func (t *tape) passes(run check, n *node) bool {
	was := t.reporting
	t.reporting = false
	valid := run(t, n)
	t.reporting = was
	return valid
}

// explain fails with the issues of another check, and reports whether this one should stop.
func (t *tape) explain(run check, n *node) bool {
	return !t.reporting || !run(t, n)
}

func (t *tape) under(version int32, run check, n *node) bool {
	was := t.version
	t.version = version
	valid := run(t, n)
	t.version = was
	return valid
}

// fewest takes two checks for each contestant: whether it accepts a value, and one that tallies the
// keys that it leaves undeclared. It gives the first that accepts with the fewest of those, or -1.
func (t *tape) fewest(n *node, contestants ...check) int {
	winner, least := -1, int64(-1)
	// A metered run may leave nothing out, since every language must spend the same.
	for i := 0; i < len(contestants) && (least != 0 || t.isMetered); i += 2 {
		if !t.passes(contestants[i], n) {
			continue
		}
		if winner < 0 {
			winner = i / 2
			continue
		}
		if least < 0 {
			least = t.count(contestants[2*winner+1], n)
		}
		if strays := t.count(contestants[i+1], n); strays < least {
			winner, least = i/2, strays
		}
	}
	return winner
}

// count gives what a check tallies, and leaves the tally as it was.
func (t *tape) count(run check, n *node) int64 {
	before := t.tally
	t.passes(run, n)
	counted := t.tally - before
	t.tally = before
	return counted
}
