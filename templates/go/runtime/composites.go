package contract

import "slices"

func (t *tape) canonicalIn(n *node, texts ...string) bool {
	longest := 0
	for _, text := range texts {
		longest = max(longest, len(text))
	}
	// Without the first test, a large value would be written out again for each value around it.
	return t.roomAfter(n, longest) >= 0 && slices.Contains(texts, string(t.canonical(n)))
}

// roomAfter takes from room no more bytes than a value's text has, and stops once that is negative.
func (t *tape) roomAfter(n *node, room int) int {
	if n.kind < kindString {
		return room - 1
	}
	if room -= 1 + n.size(); n.isString() {
		return room
	}
	for m := t.first(n); m != nil && room >= 0; m = t.next(n, m) {
		if n.isObject() {
			room -= int(m.keySize)
		}
		room = t.roomAfter(m, room)
	}
	return room
}
