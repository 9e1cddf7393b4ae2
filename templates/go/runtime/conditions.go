package contract

import "unicode/utf8"

// keyOf gives a member's key as a string value, which lasts until the next call.
func (t *tape) keyOf(member *node) *node {
	t.keyNode.kind, t.keyNode.bits = kindString, member.keyPart()
	return &t.keyNode
}

//go:noinline
func (t *tape) is(n *node, text string) bool {
	return n.kind == kindString && string(t.bytes(n)) == text
}

//go:noinline
func (t *tape) isAmong(n *node, texts ...string) bool {
	return n.kind == kindString && isOneOf(t.bytes(n), texts)
}

func isOneOf(text []byte, texts []string) bool {
	for _, other := range texts {
		// Most texts of one length differ at their end, which is quicker to see.
		if last := len(text) - 1; len(other) == len(text) && (last < 0 || other[last] == text[last]) && other == string(text) {
			return true
		}
	}
	return false
}

// reaches reports whether a string has at least so many code points.
func (t *tape) reaches(n *node, length uint32) bool {
	return uint32(n.bits) >= length && t.counts(n, length)
}

func (t *tape) counts(n *node, length uint32) bool {
	return (uint32(n.bits)+3)/4 >= length || uint32(utf8.RuneCount(t.bytes(n))) >= length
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
