package contract

import "unicode/utf8"

// A check judges one value. When the tape is quiet, it gives false at the first failure. When the
// tape is reporting, it records each failure and gives true.
type check func(t *tape, n *node) bool

type checkState struct {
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

func (s *checkState) reset() {
	s.forget()
	if s.edits != nil || s.to != nil || s.indexed != nil {
		s.edits, s.context, s.to, s.indexed = nil, nil, nil, nil
	}
}

func (s *checkState) forget() {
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

// keyOf gives a member's key as a string value, which lasts until the next call.
func (t *tape) keyOf(member *node) *node {
	t.keyNode.kind, t.keyNode.bits = kindString, uint64(member.keyAt)<<32|uint64(member.keySize)
	return &t.keyNode
}

var notText = []byte{0xff}

// label gives a string's bytes, and for any other value bytes that no string has.
func (t *tape) label(n *node) []byte {
	if n.kind != kindString {
		return notText
	}
	return t.bytes(n)
}

func (t *tape) is(n *node, text string) bool {
	return n.kind == kindString && string(t.bytes(n)) == text
}

// reaches reports whether a string has at least so many code points.
func (t *tape) reaches(n *node, length uint32) bool {
	return uint32(n.bits) >= length && t.counts(n, length)
}

func (t *tape) counts(n *node, length uint32) bool {
	return (uint32(n.bits)+3)/4 >= length || uint32(utf8.RuneCount(t.bytes(n))) >= length
}

// countPassing reports whether from least to most of a list's items pass a check.
func (t *tape) countPassing(list *node, run check, least, most int) bool {
	count := 0
	for m := t.first(list); m != nil && count <= most; m = t.next(list, m) {
		if count >= least && most >= list.size() {
			break
		}
		if t.passes(run, m) {
			count++
		}
	}
	return count >= least && count <= most
}

func exactlyOne(results ...bool) bool {
	count := 0
	for _, result := range results {
		if result {
			count++
		}
	}
	return count == 1
}

// leapSecondFits takes a string with a well-formed time at offset. Second 60 must be 23:59:60 in UTC.
func (t *tape) leapSecondFits(n *node, offset int) bool {
	s := t.bytes(n)[offset:]
	if s[6] != '6' {
		return true
	}
	minutes := minutesOf(s)
	switch zone := s[len(s)-6:]; zone[0] {
	case '+':
		minutes -= minutesOf(zone[1:])
	case '-':
		minutes += minutesOf(zone[1:])
	}
	const day = 24 * 60
	return (minutes+day)%day == day-1
}

func minutesOf(s []byte) int {
	return int(s[0]-'0')*600 + int(s[1]-'0')*60 + int(s[3]-'0')*10 + int(s[4]-'0')
}
