package contract

// A recursive check may meet one value many times, so its results are remembered. Those for large
// values last, and are few: only one node in thirty can hold more than smallValue others. Those for
// small values are dropped once there are many and the work has moved on. That can't compound, since
// nothing is dropped while a small value is being checked or built.
const (
	smallValue  = 4096
	manyMemos   = 1 << 16
	memoPrice   = 10
	quietMemoID = 0
)

type memoState struct {
	// For each node, the index of its latest memo. It is never cleared, so it counts only if that memo
	// is of the same node.
	latestMemo       []uint32
	lasting, passing []memo
	// The work on small values is within twice smallValue nodes from here.
	window uint32
	// Numbers the reporting runs, each of which must record its own issues.
	runID uint32
}

type memo struct {
	memoKey
	node, earlier uint32
	valid         bool
	tally         int64
}

type memoKey struct {
	check, runID uint32
	version      int32
}

const noMemo = ^uint32(0)

func (s *memoState) forget() {
	s.lasting, s.passing, s.runID = s.lasting[:0], s.passing[:0], quietMemoID
}

// once runs a recursive check, unless its result for the list or object is known.
func (t *tape) once(c *check, n *node) bool {
	if n.kind < kindArray || n.size() == 0 && !t.isMetered {
		return t.run(c.calls, n)
	}
	key := memoKey{c.memo, quietMemoID, t.version}
	if t.reporting {
		key.runID = t.runID
	}
	index, memos := n.index(), t.memosFor(n)
	for i := t.latestOf(*memos, index); i != noMemo; i = (*memos)[i].earlier {
		if known := &(*memos)[i]; known.memoKey == key {
			t.tally += known.tally
			if t.reporting && !known.valid {
				t.failed++
			}
			return known.valid || t.reporting
		}
	}
	t.spend(memoPrice)
	failed, tally := t.failed, t.tally
	result := t.run(c.calls, n)
	earlier := t.latestOf(*memos, index)
	t.latestMemo[index] = uint32(len(*memos))
	*memos = append(*memos, memo{key, index, earlier, result && t.failed == failed, t.tally - tally})
	return result
}

func (t *tape) memosFor(n *node) *[]memo {
	if len(t.latestMemo) < len(t.nodes) {
		t.latestMemo = make([]uint32, cap(t.nodes))
	}
	// A metered run pays for each memo, so it has few, and has to keep them all.
	if t.isMetered || n.span() > smallValue {
		return &t.lasting
	}
	if index := n.index(); index < t.window || n.end > t.window+2*smallValue {
		t.window = index - index%smallValue
		if len(t.passing) > manyMemos {
			t.passing = t.passing[:0]
		}
	}
	return &t.passing
}

func (t *tape) latestOf(memos []memo, index uint32) uint32 {
	if i := t.latestMemo[index]; int(i) < len(memos) && memos[i].node == index {
		return i
	}
	return noMemo
}
