package contract

import (
	"sync"
	"unicode/utf8"
)

// A backtracker is a pattern that no automaton can match, as a program for a machine that counts its
// steps as every other language does.
type backtracker struct {
	registers int
	// The first and last code point of each range.
	sets [][]rune
	code []instruction
}

type instruction struct{ op, a, b, c int32 }

const (
	opMatch = iota
	opTake  // set, direction
	opFork  // first, second
	opJump  // target
	opStart
	opEnd
	opMark  // register
	opStore // register, value
	opCount // register
	opBelow // register, limit, target
	opMoved // register
	opAgain // register, direction
	opLook  // negate, target
)

const unset = -1

// A machine is one match in progress. Its positions are offsets of bytes.
type machine struct {
	*backtracker
	tape   *tape
	text   []byte
	values []int32
	// It grows by whole chunks, since it can reach millions of entries and copies would double that.
	trail []*[trailChunk]retreat
	top   int
}

const trailChunk = 1024

// A retreat is a fork's other way and position, or the complement of a register and its earlier value.
type retreat struct{ next, position int32 }

var machines = sync.Pool{New: func() any { return new(machine) }}

// on gives the matcher that spends the steps of a tape.
func (b *backtracker) on(t *tape) meteredMatcher {
	return meteredMatcher{b, t}
}

type meteredMatcher struct {
	program *backtracker
	tape    *tape
}

func (p meteredMatcher) match(text []byte) bool {
	m := machines.Get().(*machine)
	m.backtracker, m.tape, m.text, m.values, m.top = p.program, p.tape, text, m.values[:0], 0
	for len(m.values) < m.registers {
		m.values = append(m.values, unset)
	}
	matched := m.run(0, 0)
	m.tape, m.text = nil, nil
	machines.Put(m)
	return matched
}

func (m *machine) run(next, position int32) bool {
	for floor := m.top; ; {
		m.tape.spend(1)
		in, goesOn := &m.code[next], true
		next++
		switch in.op {
		case opMatch:
			m.top = floor
			return true
		case opTake:
			c, after := m.step(position, in.b)
			position, goesOn = after, after != unset && inRanges(m.sets[in.a], c)
		case opFork:
			m.remember(in.b, position)
			next = in.a
		case opJump:
			next = in.a
		case opStart:
			goesOn = position == 0
		case opEnd:
			goesOn = int(position) == len(m.text)
		case opMark:
			m.set(in.a, position)
		case opStore:
			m.set(in.a, in.b)
		case opCount:
			m.set(in.a, m.values[in.a]+1)
		case opBelow:
			if m.values[in.a] < in.b {
				next = in.c
			}
		case opMoved:
			goesOn = m.values[in.a] != position
		case opAgain:
			position = m.again(m.values[in.a], m.values[in.a+1], position, in.b)
			goesOn = position != unset
		case opLook:
			goesOn, next = m.run(next, position) != (in.a == 1), in.b
		}
		for !goesOn {
			if m.top == floor {
				return false
			}
			m.top--
			back := m.trail[m.top/trailChunk][m.top%trailChunk]
			if next, position, goesOn = back.next, back.position, back.next >= 0; !goesOn {
				m.values[^next] = position
			}
		}
	}
}

func (m *machine) remember(next, position int32) {
	if m.top == len(m.trail)*trailChunk {
		m.trail = append(m.trail, new([trailChunk]retreat))
	}
	m.trail[m.top/trailChunk][m.top%trailChunk] = retreat{next, position}
	m.top++
}

func (m *machine) set(register, value int32) {
	m.remember(^register, m.values[register])
	m.values[register] = value
}

// step gives the next code point in a direction and the position past it, which is unset if there is none.
func (m *machine) step(position, direction int32) (c rune, after int32) {
	var size int
	if direction > 0 {
		c, size = utf8.DecodeRune(m.text[position:])
	} else {
		c, size = utf8.DecodeLastRune(m.text[:position])
	}
	if size == 0 {
		return 0, unset
	}
	return c, position + direction*int32(size)
}

// again gives the position past another copy of the text between two positions, or unset.
func (m *machine) again(from, to, position, direction int32) int32 {
	if from == unset || to == unset {
		return position
	}
	if direction < 0 {
		from, to = to, from
	}
	for direction*from < direction*to {
		var wanted, found rune
		wanted, from = m.step(from, direction)
		if found, position = m.step(position, direction); position == unset || found != wanted {
			return unset
		}
		m.tape.spend(1)
	}
	return position
}
