package contract

import (
	"slices"
	"time"
)

// The operations of rules on whole lists.

func (t *tape) appendItems(items []any, list any) []any {
	items = slices.Grow(items, t.celLength(list))
	t.celEach(list, false, func(item any) bool {
		items = append(items, item)
		return true
	})
	return items
}

// fold combines the items of a list from the left. An empty list gives start.
func (t *tape) fold(list, start any, combine func(result, item any) any) any {
	if celKind(list) != kindArray {
		return celError
	}
	t.celEach(list, false, func(item any) bool {
		start = combine(start, item)
		return start != celError
	})
	return start
}

func (t *tape) celSum(list any) any {
	return t.fold(list, int64(0), t.celAdd)
}

func (t *tape) celSumDoubles(list any) any {
	return t.fold(list, int64(0), t.celAddDoubles)
}

func (t *tape) celMin(list any) any {
	return t.extreme(list, t.celLess)
}

func (t *tape) celMax(list any) any {
	return t.extreme(list, func(item, best any) any { return t.celLess(best, item) })
}

func (t *tape) extreme(list any, beats func(item, best any) any) any {
	return t.fold(list, celError, func(best, item any) any {
		if best == celError {
			return item
		}
		switch beats(item, best) {
		case true:
			return item
		case false:
			return best
		}
		return celError
	})
}

func (t *tape) celIsSorted(list any) any {
	if celKind(list) != kindArray {
		return celError
	}
	result, previous := any(true), celError
	t.celEach(list, false, func(item any) bool {
		if previous != celError {
			result = t.celNot(t.celLess(item, previous))
		}
		previous = item
		return result == true
	})
	return result
}

// A celSet is the distinct items of a list, ready to be searched many times.
type celSet struct {
	items []any
	// One more than the position of each item.
	slots table
}

func (t *tape) slotIn(set *celSet, item any) *uint32 {
	return set.slots.find(t.celHash(item), func(slot uint32) bool { return t.celSame(item, set.items[slot-1], true) })
}

func (t *tape) setOf(list any) *celSet {
	set := &celSet{make([]any, 0, t.celLength(list)), newTable(nil, t.celLength(list))}
	t.celEach(list, false, func(item any) bool {
		if slot := t.slotIn(set, item); *slot == 0 {
			set.items = append(set.items, item)
			*slot = uint32(len(set.items))
		}
		return true
	})
	return set
}

func (t *tape) celDistinct(list any) any {
	if celKind(list) != kindArray {
		return celError
	}
	return t.setOf(list).items
}

func (t *tape) celIndexed(value any) any {
	if celKind(value) != kindArray {
		return value
	}
	return t.setOf(value)
}

func (t *tape) celIn(item, container any) any {
	if item == celError {
		return celError
	}
	if set, ok := container.(*celSet); ok {
		return *t.slotIn(set, item) != 0
	}
	if celKind(container) == kindArray {
		return t.celExists(container, 0, func(other any) any { return t.celSame(item, other, false) })
	}
	if key, ok := t.celText(item); ok && celKind(container) == kindObject {
		return t.celMember(container, key) != celError
	}
	return celError
}

// celHash is what hash would give, if the value were on the tape.
func (t *tape) celHash(value any) (sum uint64) {
	switch v := value.(type) {
	case *node:
		return t.hash(v)
	case time.Time:
		return mix(mix(uint64(v.Unix()), uint64(v.Nanosecond())), 0)
	case []any:
		for _, item := range v {
			sum = mix(sum, t.celHash(item))
		}
	case map[string]any:
		for key, member := range v {
			sum += mix(hashText([]byte(key)), t.celHash(member))
		}
	default:
		if text, ok := t.celText(v); ok {
			return hashText(text)
		}
		scalar, _ := scalarNode(v)
		return t.hash(&scalar)
	}
	return mix(sum, uint64(celKind(value)))
}
