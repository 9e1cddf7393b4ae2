package contract

import (
	"time"
	"unicode/utf8"
)

// keyOf gives a member's key as a string value, which lasts until the next call.
func (t *tape) keyOf(member *node) *node {
	t.keyNode.kind, t.keyNode.bits = kindString, member.keyPart()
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

// leapSecondFits takes a string with a well-formed time at offset. Second 60 must be 23:59:60 in UTC,
// and if a date stands before it, on the last day of a month there.
func (t *tape) leapSecondFits(n *node, offset int) bool {
	date, s := t.bytes(n)[:offset], t.bytes(n)[offset:]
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
	switch minutes {
	case 24*60 - 1:
		return offset == 0 || twoDigits(date[8:]) == daysInMonth(date)
	case -1:
		// In UTC it is still the day before.
		return offset == 0 || twoDigits(date[8:]) == 1
	}
	return false
}

func daysInMonth(date []byte) int {
	year, month := 100*twoDigits(date)+twoDigits(date[2:]), time.Month(twoDigits(date[5:]))
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

func twoDigits(s []byte) int {
	return int(s[0]-'0')*10 + int(s[1]-'0')
}

func minutesOf(s []byte) int {
	return 60*twoDigits(s) + twoDigits(s[3:])
}
