package contract

import (
	"slices"
	"unicode/utf8"
)

// A run takes from min to max code points of a set, given as the first and last of each range.
type run struct {
	min, max int
	set      []rune
}

type preparedRun struct {
	run
	ascii [256]bool
}

// runs is a pattern whose runs never have to give a code point back.
type runs struct {
	// The set of each byte, for the leading runs that are short, ASCII and of one length.
	fixed []*[256]bool
	runs  []preparedRun
	toEnd bool
}

func newRuns(toEnd bool, list []run) *runs {
	prepared := make([]preparedRun, len(list))
	for i, r := range list {
		prepared[i].run = r
		for j := 0; j < len(r.set); j += 2 {
			for c := r.set[j]; c <= min(r.set[j+1], 127); c++ {
				prepared[i].ascii[c] = true
			}
		}
	}
	p := &runs{nil, prepared, toEnd}
	for ; len(p.runs) > 0; p.runs = p.runs[1:] {
		r := &p.runs[0]
		if r.min != r.max || r.max > 64 || len(r.set) > 0 && r.set[len(r.set)-1] >= utf8.RuneSelf {
			break
		}
		for i := 0; i < r.max; i++ {
			p.fixed = append(p.fixed, &r.ascii)
		}
	}
	return p
}

func (p *runs) match(s []byte) bool {
	if len(s) < len(p.fixed) {
		return false
	}
	for i, set := range p.fixed {
		if !set[s[i]] {
			return false
		}
	}
	s = s[len(p.fixed):]
	for k := range p.runs {
		r := &p.runs[k]
		for count := 0; ; count++ {
			taken, most := 0, s[:min(len(s), r.max-count)]
			for taken < len(most) && r.ascii[most[taken]] {
				taken++
			}
			s, count = s[taken:], count+taken
			if taken < len(most) && s[0] >= utf8.RuneSelf {
				c, size := utf8.DecodeRune(s)
				// Inside a range, a code point is a bound or sorts just before a last one.
				if i, isBound := slices.BinarySearch(r.set, c); isBound || i%2 == 1 {
					s = s[size:]
					continue
				}
			}
			if count < r.min {
				return false
			}
			break
		}
	}
	return len(s) == 0 || !p.toEnd
}

// An automaton is a pattern as a table with one row for each state and one column for each class of
// code points. It starts in state 0.
type automaton struct {
	// The class of each code point below 128.
	ascii [128]uint8
	// From starts[i] up to the next start, code points are of class classes[i].
	starts  []rune
	classes []uint8
	// The offset of the next state's row.
	next      []uint32
	width     uint32
	accepting []bool
	// The rows from here on never lead to another.
	finalRow uint32
}

func newAutomaton(width, firstFinal uint32, accepting []int, ascii [128]uint8, starts []rune, classes []uint8, next []uint32) *automaton {
	a := &automaton{ascii, starts, classes, next, width, make([]bool, len(next)/int(width)), firstFinal * width}
	for i := range next {
		next[i] *= width
	}
	for _, state := range accepting {
		a.accepting[state] = true
	}
	return a
}

func (a *automaton) match(s []byte) bool {
	row, next, final := uint32(0), a.next, a.finalRow
	for i := 0; i < len(s); i++ {
		class := a.ascii[s[i]%utf8.RuneSelf]
		if s[i] >= utf8.RuneSelf {
			class, i = a.classAt(s, i)
		}
		// As a branch, staying in a state doesn't make the next step wait for this one's load.
		if to := next[row+uint32(class)]; to != row {
			if row = to; row >= final {
				break
			}
		}
	}
	return a.accepting[row/a.width]
}

// classAt gives the class of a code point outside ASCII, and the offset of its last byte.
func (a *automaton) classAt(s []byte, i int) (class uint8, last int) {
	c, size := utf8.DecodeRune(s[i:])
	k, isStart := slices.BinarySearch(a.starts, c)
	if !isStart {
		k--
	}
	return a.classes[k], i + size - 1
}
