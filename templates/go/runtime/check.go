package contract

// A check judges one value. When the tape is quiet, it gives false at the first failure. When the
// tape is reporting, it records each failure and gives true.
type check func(t *tape, n *node) bool

type judgeState struct {
	reporting bool
	// How many failures have been met while reporting.
	failed  int
	version int32
	// The keys that the contestant in hand declares.
	tally   int64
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

// contest takes two checks for each contestant: whether it accepts a value, and one that tallies the
// keys that it declares. It gives the first that accepts with the most of those, or -1.
func (t *tape) contest(n *node, contestants ...check) int {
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
func (t *tape) count(run check, n *node) int64 {
	before := t.tally
	t.passes(run, n)
	counted := t.tally - before
	t.tally = before
	return counted
}
