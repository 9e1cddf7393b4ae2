package contract

import "bytes"

// What the language that needs most holds for each value, and for each object besides.
const valueBytes, objectBytes = 90, 640

// A weight is the bytes that a large type adds to each value, or only to each object, from some place
// down to so many levels below it. table is added once, if that place holds an object with members.
type weight struct {
	bytes       int64
	levels      int
	objectsOnly bool
	table       int64
}

// A keyWeight is the weight of the member under any of some keys, in any object.
type keyWeight struct {
	weight
	keys []string
}

// mayBeHeavy is false for a text that has too few values to be weighed. A value takes two bytes or
// more, and each but the first comes after a comma or an opening bracket.
func mayBeHeavy(text []byte) bool {
	return int64(len(text)) >= weighedFrom && 2*int64(1+countStarts(text)) >= weighedFrom
}

func countStarts(text []byte) int {
	return bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("[")) + bytes.Count(text, []byte("{"))
}

// weigh refuses a document, whose text has the given size, if it would take too much memory to hold.
func (f *form) weigh(t *tape, size int) error {
	if len(t.nodes) == 0 || int64(min(size, 2*len(t.nodes))) < weighedFrom {
		return nil
	}
	byKey := map[string]weight{}
	for _, group := range keyWeights {
		for _, key := range group.keys {
			byKey[key] = group.weight
		}
	}
	root := weight{levels: -1}
	if f.weight != nil {
		root = *f.weight
	}
	if t.weightOf(t.root(), root, byKey) > maxMemory {
		return limitError(wireMemory)
	}
	return nil
}

// weightOf takes the weight that reaches a value. One with negative levels ended above it.
func (t *tape) weightOf(n *node, reaching weight, byKey map[string]weight) int64 {
	total := int64(valueBytes)
	if reaching.levels >= 0 && (n.isObject() || !reaching.objectsOnly) {
		total += reaching.bytes
	}
	if n.isObject() {
		if total += objectBytes; n.size() > 0 {
			total += reaching.table
		}
	} else if !n.isArray() {
		return total
	}
	reaching.levels, reaching.table = reaching.levels-1, 0
	for m := t.first(n); m != nil; m = t.next(n, m) {
		below := reaching
		if n.isObject() {
			if own, ok := byKey[string(t.key(m))]; ok {
				below = own.joinedBy(reaching)
			}
		}
		total += t.weightOf(m, below, byKey)
	}
	return total
}

func (w weight) joinedBy(outer weight) weight {
	if outer.levels < 0 {
		return w
	}
	return weight{max(w.bytes, outer.bytes), max(w.levels, outer.levels), w.objectsOnly && outer.objectsOnly, w.table}
}
