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
	return &runs{prepared, toEnd}
}

func (p *runs) match(s []byte) bool {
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
	for i := 0; i < len(s) && row < final; {
		if c := s[i]; c < utf8.RuneSelf {
			row = next[row+uint32(a.ascii[c])]
			i++
			continue
		}
		c, size := utf8.DecodeRune(s[i:])
		k, isStart := slices.BinarySearch(a.starts, c)
		if !isStart {
			k--
		}
		row = next[row+uint32(a.classes[k])]
		i += size
	}
	return a.accepting[row/a.width]
}
