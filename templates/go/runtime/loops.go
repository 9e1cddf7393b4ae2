package contract

import (
	"bytes"
	"slices"
)

// celAll and celExists take the steps that each turn spends. If there are any, keys go in order.
func (t *tape) celAll(over any, price int, body func(any) any) any {
	return t.celJoinOver(false, over, price, body)
}

func (t *tape) celExists(over any, price int, body func(any) any) any {
	return t.celJoinOver(true, over, price, body)
}

func (t *tape) celJoinOver(deciding bool, over any, price int, body func(any) any) any {
	if celKind(over) < kindArray {
		return celError
	}
	var result any = !deciding
	t.celEach(over, price > 0, func(item any) bool {
		t.spend(price)
		result = celJoin(result, body(item), deciding)
		return result != deciding
	})
	return result
}

func (t *tape) celTransform(over any, price int, body func(any) any) any {
	if celKind(over) < kindArray {
		return celError
	}
	results, failed := []any{}, false
	t.celEach(over, true, func(item any) bool {
		t.spend(price)
		results = append(results, body(item))
		failed = results[len(results)-1] == celError
		return !failed
	})
	if failed {
		return celError
	}
	return results
}

func (t *tape) celFilter(over any, price int, body func(any) any) any {
	if celKind(over) < kindArray {
		return celError
	}
	kept, failed := []any{}, false
	t.celEach(over, true, func(item any) bool {
		t.spend(price)
		keeps, isBoolean := body(item).(bool)
		if failed = !isBoolean; keeps {
			kept = append(kept, item)
		}
		return !failed
	})
	if failed {
		return celError
	}
	return kept
}

// celEach visits the items of a list or the keys of an object, for as long as visit gives true.
func (t *tape) celEach(over any, inOrder bool, visit func(any) bool) {
	switch v := over.(type) {
	case *node:
		if v.isObject() {
			t.eachKey(v, inOrder, visit)
			return
		}
		for m := t.first(v); m != nil && visit(t.celValue(m)); {
			m = t.next(v, m)
		}
	case []any:
		for i := 0; i < len(v) && visit(v[i]); {
			i++
		}
	case map[string]any:
		keys := make([]string, 0, len(v))
		for key := range v {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		for i := 0; i < len(keys) && visit(keys[i]); {
			i++
		}
	}
}

func (t *tape) eachKey(object *node, inOrder bool, visit func(any) bool) {
	if !inOrder {
		for m := t.first(object); m != nil && visit(t.key(m)); {
			m = t.next(object, m)
		}
		return
	}
	for _, index := range t.inOrder(object) {
		if !visit(t.key(&t.nodes[index])) {
			return
		}
	}
}

// inOrder gives the nodes of a list's items, or of an object's members by the code points of their keys.
// It remembers those that took some work, since each turn of a loop may ask again.
func (t *tape) inOrder(n *node) []uint32 {
	if known, ok := t.ordered[n.index()]; ok {
		return known
	}
	entries, work := make([]uint32, 0, n.size()), n.size()
	for m := t.first(n); m != nil; m = t.next(n, m) {
		if entries = append(entries, m.index()); n.isObject() {
			work += int(m.keySize) / 32
		}
	}
	if n.isObject() {
		slices.SortFunc(entries, func(a, b uint32) int { return bytes.Compare(t.key(&t.nodes[a]), t.key(&t.nodes[b])) })
	}
	if work > fewItems {
		if t.ordered == nil {
			t.ordered = map[uint32][]uint32{}
		}
		t.ordered[n.index()] = entries
	}
	return entries
}

func (t *tape) item(list *node, position int) *node {
	if position > fewEntries {
		return &t.nodes[t.inOrder(list)[position]]
	}
	m := t.first(list)
	for ; position > 0; position-- {
		m = t.next(list, m)
	}
	return m
}
