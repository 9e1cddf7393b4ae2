package contract

// A check judges one value. When the tape is quiet, it gives false at the first failure. When the
// tape is reporting, it records each failure and gives true.
type check func(t *tape, n *node) bool

type judgeState struct {
	reporting bool
	// How many failures have been met while reporting.
	failed  int
	version int
	keyNode node
	// For each node, one more than the index of its latest memo.
	latestMemo []uint32
	memos      []memo
	edits      []edit
	// The arguments of a transition.
	context, to any
	// The large lists and objects that rules have indexed.
	indexed map[*node]any
}

type memo struct {
	check, version  int
	earlier         uint32
	valid, reported bool
}

// An edit removes a value, or removes or sets one of its members.
type edit struct {
	node         uint32
	member, sets bool
	key          string
	value        any
}

func (s *judgeState) reset() {
	s.forget()
	if s.edits != nil || s.to != nil || s.indexed != nil {
		s.edits, s.context, s.to, s.indexed = nil, nil, nil, nil
	}
}

func (s *judgeState) forget() {
	s.latestMemo, s.memos = s.latestMemo[:0], s.memos[:0]
}

func (t *tape) passes(run check, n *node) bool {
	was := t.reporting
	t.reporting = false
	valid := run(t, n)
	t.reporting = was
	return valid
}

func (t *tape) under(version int, run check, n *node) bool {
	was := t.version
	t.version = version
	valid := run(t, n)
	t.version = was
	return valid
}

// once runs a recursive check at most once in each mode for each list or object.
func (t *tape) once(id int, run check, n *node) bool {
	if n.kind < kindArray {
		return run(t, n)
	}
	if len(t.latestMemo) == 0 {
		t.latestMemo = append(t.latestMemo, make([]uint32, len(t.nodes))...)
	}
	latest := &t.latestMemo[n.index()]
	for i := *latest; i != 0; i = t.memos[i-1].earlier {
		known := &t.memos[i-1]
		if known.check != id || known.version != t.version {
			continue
		}
		if !t.reporting {
			return known.valid
		}
		if known.reported {
			if !known.valid {
				t.failed++
			}
			return true
		}
	}
	before := t.failed
	result := run(t, n)
	t.memos = append(t.memos, memo{id, t.version, *latest, result && t.failed == before, t.reporting})
	*latest = uint32(len(t.memos))
	return result
}
