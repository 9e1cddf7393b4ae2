package contract

import "time"

// The value of an expression is a free-form value, a time.Time, a celNode, or celError.

// A celNode is a list or object that is still on its tape.
type celNode struct {
	t *tape
	n *node
}

type celFailure struct{}

var celError any = celFailure{}

func (t *tape) celValue(n *node) any {
	switch {
	case n.isAbsent():
		return celError
	case n.kind >= kindArray:
		return celNode{t, n}
	}
	return t.any(n)
}

// celMember follows a key on the tape. What is not there is an absent node, whose value is an error.
func (t *tape) celMember(n *node, key string) *node {
	if !n.isObject() {
		return &absentNode
	}
	return t.member(n, key)
}

func (t *tape) celHasMember(n *node, key string) any {
	if !n.isObject() {
		return celError
	}
	return t.has(n, key)
}

// celOpen turns the top level of a celNode into a slice or map. It keeps large ones, so that looking
// up each entry in turn stays linear.
func celOpen(value any) any {
	held, ok := value.(celNode)
	if !ok {
		return value
	}
	t, n := held.t, held.n
	if known, ok := t.indexed[n]; ok {
		return known
	}
	value = t.shallow(n, t.celValue)
	if n.size() > fewEntries {
		if t.indexed == nil {
			t.indexed = map[*node]any{}
		}
		t.indexed[n] = value
	}
	return value
}

// celPlain gives a value as free-form JSON, unless it is an error or holds a timestamp.
func celPlain(value any) (plain any, ok bool) {
	switch v := value.(type) {
	case celFailure, time.Time:
		return nil, false
	case celNode:
		return v.t.any(v.n), true
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			if items[i], ok = celPlain(item); !ok {
				return nil, false
			}
		}
		return items, true
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, member := range v {
			if members[key], ok = celPlain(member); !ok {
				return nil, false
			}
		}
		return members, true
	}
	return value, true
}

func celList(items ...any) any {
	for _, item := range items {
		if item == celError {
			return celError
		}
	}
	return items
}

func celMap(members map[string]any) any {
	for _, member := range members {
		if member == celError {
			return celError
		}
	}
	return members
}

func celLookup(object any, key string) (member any, isObject bool) {
	if held, ok := object.(celNode); ok && held.n.isObject() && held.n.size() <= fewEntries {
		return held.t.celValue(held.t.member(held.n, key)), true
	}
	members, isObject := celOpen(object).(map[string]any)
	if member, ok := members[key]; ok {
		return member, true
	}
	return celError, isObject
}

func celField(object any, key string) any {
	member, _ := celLookup(object, key)
	return member
}

func celHas(object any, key string) any {
	if member, isObject := celLookup(object, key); isObject {
		return member != celError
	}
	return celError
}

func celIndex(container, index any) any {
	switch i := index.(type) {
	case string:
		return celField(container, i)
	case int64:
		if items, ok := celOpen(container).([]any); ok && i >= 0 && i < int64(len(items)) {
			return items[i]
		}
	}
	return celError
}

func celIn(item, container any) any {
	if items, ok := celOpen(container).([]any); ok && item != celError {
		for _, other := range items {
			if celSame(item, other) {
				return true
			}
		}
		return false
	}
	if key, ok := item.(string); ok {
		return celHas(container, key)
	}
	return celError
}

// celRange gives what all or exists starts from, and the items or keys that it visits.
func celRange(container any, start bool) (any, []any) {
	switch v := celOpen(container).(type) {
	case []any:
		return start, v
	case map[string]any:
		keys := make([]any, 0, len(v))
		for key := range v {
			keys = append(keys, key)
		}
		return start, keys
	}
	return celError, nil
}

// put records that a member is to be set, or fails at that member if the value is not JSON.
func (t *tape) put(object *node, key string, value any, keyword, message string) {
	if plain, ok := celPlain(value); ok {
		t.edits = append(t.edits, edit{object.index(), true, true, key, plain})
	} else {
		t.failAt(object, pointerTo(key), keyword, message)
	}
}
