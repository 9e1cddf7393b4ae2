package contract

import (
	"bytes"
	"math"
	"math/bits"
)

// Up to this many items, comparing each pair is faster than hashing.
const fewItems = 8

// same reports whether two values have the same canonical text, in the time that the smaller takes.
func (t *tape) same(a, b *node) bool {
	switch {
	case a.kind != b.kind:
		return a.isNumber() && b.isNumber() && a.double() == b.double() && a.asSpelt() == b.asSpelt()
	case a.kind < kindString:
		return a.bits == b.bits
	case a.isString():
		return bytes.Equal(t.bytes(a), t.bytes(b))
	case a.size() != b.size() || a.span() != b.span():
		return false
	}
	for m, other := t.first(a), t.first(b); m != nil; m, other = t.next(a, m), t.next(b, other) {
		peer := other
		if a.isObject() && !bytes.Equal(t.key(m), t.key(other)) {
			peer = t.lookUp(b, t.key(m))
		}
		if !t.same(m, peer) {
			return false
		}
	}
	return true
}

// asSpelt gives a scalar in the one form that all of the same canonical text have: past the safe range,
// a double equals the integer that its text spells.
func (n *node) asSpelt() node {
	spelt := node{kind: n.kind, bits: n.bits}
	if size := math.Abs(n.double()); n.kind == kindDouble && size > maxSafeInteger && size < 1<<64 {
		digits, exponent := n.decimal()
		for ; exponent > 0; exponent-- {
			digits *= 10
		}
		spelt.setExact(n.double() < 0, digits)
	}
	return spelt
}

var mixers = [2]uint64{hashText([]byte{0}), hashText([]byte{1})}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^mixers[0], b^mixers[1])
	return high ^ low
}

// hash is equal for values that are the same.
func (t *tape) hash(n *node) (sum uint64) {
	switch n.kind {
	case kindString:
		return hashText(t.bytes(n))
	case kindArray:
		for m := t.first(n); m != nil; m = t.next(n, m) {
			sum = mix(sum, t.hash(m))
		}
	case kindObject:
		for m := t.first(n); m != nil; m = t.next(n, m) {
			sum += mix(hashText(t.key(m)), t.hash(m))
		}
	default:
		spelt := n.asSpelt()
		return mix(mix(spelt.bits, uint64(spelt.kind)), 0)
	}
	return mix(sum, uint64(n.kind))
}

// addItem puts a value in a table, and reports whether it is new there.
func (t *tape) addItem(slots table, item *node) bool {
	slot := slots.find(t.hash(item), func(other uint32) bool { return t.same(item, &t.nodes[other]) })
	isNew := *slot == 0
	*slot = item.index()
	return isNew
}

// unique reports whether no two items of a list are the same.
func (t *tape) unique(list *node) bool {
	if list.size() <= fewItems {
		for m := t.first(list); m != nil; m = t.next(list, m) {
			for later := t.next(list, m); later != nil; later = t.next(list, later) {
				if t.same(m, later) {
					return false
				}
			}
		}
		return true
	}
	t.slots = newTable(t.slots, list.size())
	for m := t.first(list); m != nil; m = t.next(list, m) {
		// An item of more than half the nodes has no equal. Passing over it spares a deep value from being
		// hashed again for each list around it.
		if m.span() <= list.span()/2 && !t.addItem(t.slots, m) {
			return false
		}
	}
	return true
}
