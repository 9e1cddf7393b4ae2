package contract

import (
	"bytes"
	"math"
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
	fixed := p.fixed
	for i, c := range s[:len(fixed)] {
		if !fixed[i][c] {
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
				if c, size := utf8.DecodeRune(s); inRanges(r.set, c) {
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

func inRanges(set []rune, c rune) bool {
	// Inside a range, a code point is a bound or sorts just before a last one.
	i, isBound := slices.BinarySearch(set, c)
	return isBound || i%2 == 1
}

// An automaton is a pattern as a table with one row for each state and one column for each class of
// code points. It starts in state 0.
type automaton struct {
	// The class of each byte. Those outside ASCII have a column of their own, which holds needsDecoding.
	columns [256]uint16
	// From starts[i] up to the next start, code points are of class classes[i].
	starts  []rune
	classes []uint8
	// The offset of the next state's row. The last column is 1 in a state that accepts.
	next          []uint32
	acceptsColumn uint32
	// The rows from here on never lead to another.
	finalRow uint32
	// The only character that leads out of the first state, if there is just one and it is ASCII, or -1.
	opener int
}

const needsDecoding = math.MaxUint32

func newAutomaton(classCount, firstFinal uint32, accepting []uint32, ascii [128]uint8, starts []rune, classes []uint8, next []uint16) *automaton {
	width := classCount + 2
	a := &automaton{starts: starts, classes: classes, acceptsColumn: width - 1, finalRow: firstFinal * width}
	for c, class := range ascii {
		a.columns[c], a.columns[c+utf8.RuneSelf] = uint16(class), uint16(classCount)
	}
	a.next = make([]uint32, 0, len(next)/int(classCount)*int(width))
	for ; len(next) > 0; next = next[classCount:] {
		for _, state := range next[:classCount] {
			a.next = append(a.next, uint32(state)*width)
		}
		a.next = append(a.next, needsDecoding, 0)
	}
	for _, state := range accepting {
		a.next[state*width+a.acceptsColumn] = 1
	}
	a.opener = a.findOpener()
	return a
}

func (a *automaton) findOpener() int {
	opener := -1
	for c, class := range a.columns[:utf8.RuneSelf] {
		if a.next[class] != 0 {
			if opener >= 0 {
				return -1
			}
			opener = c
		}
	}
	if slices.ContainsFunc(a.classes, func(class uint8) bool { return a.next[class] != 0 }) {
		return -1
	}
	return opener
}

func (a *automaton) match(s []byte) bool {
	if a.opener >= 0 {
		at := bytes.IndexByte(s, byte(a.opener))
		if at < 0 {
			at = len(s)
		}
		s = s[at:]
	}
	row, taken := a.runASCII(0, s)
	for s = s[taken:]; len(s) > 0 && row < a.finalRow; s = s[taken:] {
		c, size := utf8.DecodeRune(s)
		k, isStart := slices.BinarySearch(a.starts, c)
		if !isStart {
			k--
		}
		s = s[size:]
		row, taken = a.runASCII(a.next[row+uint32(a.classes[k])], s)
	}
	return a.next[row+a.acceptsColumn] != 0
}

// runASCII goes on from a row up to a final one, a byte outside ASCII, or the end.
func (a *automaton) runASCII(row uint32, s []byte) (last uint32, taken int) {
	next, final := a.next, a.finalRow
	for i, c := range s {
		// As a branch, staying in a state doesn't make the next step wait for this one's load.
		if to := next[row+uint32(a.columns[c])]; to != row {
			if to >= final {
				if to != needsDecoding {
					row = to
				}
				return row, i
			}
			row = to
		}
	}
	return row, len(s)
}
