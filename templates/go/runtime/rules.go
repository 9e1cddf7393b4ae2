package contract

import "time"

// The value of an expression is a free-form value, a time.Time, celError, or the *node of a string,
// list or object that is still on the tape, where it costs no allocation.

type celFailure struct{}

var celError any = celFailure{}

func (t *tape) celValue(n *node) any {
	switch {
	case n.isAbsent():
		return celError
	case n.kind >= kindString:
		return n
	}
	return t.any(n)
}

func (t *tape) celText(value any) (text []byte, ok bool) {
	if n, ok := value.(*node); ok && n.isString() {
		return t.bytes(n), true
	}
	own, ok := value.(string)
	return []byte(own), ok
}

func (t *tape) celHasMember(n *node, key string) any {
	if !n.isObject() {
		return celError
	}
	return t.has(n, key)
}

// celOpen turns the top level of a list or object on the tape into a slice or map. It keeps large
// ones, so that looking up each entry in turn stays linear.
func (t *tape) celOpen(value any) any {
	n, ok := value.(*node)
	if !ok || n.isString() {
		return value
	}
	if known, ok := t.indexed[n]; ok {
		return known
	}
	if n.isArray() {
		items := make([]any, 0, n.size())
		for m := t.first(n); m != nil; m = t.next(n, m) {
			items = append(items, t.celValue(m))
		}
		value = items
	} else {
		members := make(map[string]any, n.size())
		for m := t.first(n); m != nil; m = t.next(n, m) {
			members[t.keyString(m)] = t.celValue(m)
		}
		value = members
	}
	if n.size() > fewEntries {
		if t.indexed == nil {
			t.indexed = map[*node]any{}
		}
		t.indexed[n] = value
	}
	return value
}

// celPlain gives a value as free-form JSON, unless it is an error or holds a timestamp.
func (t *tape) celPlain(value any) (plain any, ok bool) {
	switch v := t.celOpen(value).(type) {
	case celFailure, time.Time:
		return nil, false
	case *node:
		return t.string(v), true
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			if items[i], ok = t.celPlain(item); !ok {
				return nil, false
			}
		}
		return items, true
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, member := range v {
			if members[key], ok = t.celPlain(member); !ok {
				return nil, false
			}
		}
		return members, true
	}
	return value, true
}

func (t *tape) celList(items ...any) any {
	for _, item := range items {
		if item == celError {
			return celError
		}
	}
	return items
}

func (t *tape) celMap(members map[string]any) any {
	for _, member := range members {
		if member == celError {
			return celError
		}
	}
	return members
}

func (t *tape) celLookup(object any, key string) (member any, isObject bool) {
	if n, ok := object.(*node); ok && n.isObject() && n.size() <= fewEntries {
		return t.celValue(t.member(n, key)), true
	}
	members, isObject := t.celOpen(object).(map[string]any)
	if member, ok := members[key]; ok {
		return member, true
	}
	return celError, isObject
}

func (t *tape) celField(object any, key string) any {
	member, _ := t.celLookup(object, key)
	return member
}

func (t *tape) celHas(object any, key string) any {
	if member, isObject := t.celLookup(object, key); isObject {
		return member != celError
	}
	return celError
}

func (t *tape) celIndex(container, index any) any {
	if key, ok := t.celText(index); ok {
		return t.celField(container, string(key))
	}
	if i, ok := index.(int64); ok {
		if items, ok := t.celOpen(container).([]any); ok && i >= 0 && i < int64(len(items)) {
			return items[i]
		}
	}
	return celError
}

func (t *tape) celIn(item, container any) any {
	if key, ok := t.celText(item); ok && celIsObject(container) {
		return t.celHas(container, string(key))
	}
	items, ok := t.celOpen(container).([]any)
	if !ok || item == celError {
		return celError
	}
	for _, other := range items {
		if t.celSame(item, other) {
			return true
		}
	}
	return false
}

func celIsObject(value any) bool {
	if n, ok := value.(*node); ok {
		return n.isObject()
	}
	_, ok := value.(map[string]any)
	return ok
}

// celRange gives what all or exists starts from, and the items or keys that it visits.
func (t *tape) celRange(container any, start bool) (any, []any) {
	if n, ok := container.(*node); ok && n.isObject() && n.size() <= fewEntries {
		keys, nodes := make([]any, n.size()), make([]node, n.size())
		for i, m := 0, t.first(n); m != nil; i, m = i+1, t.next(n, m) {
			nodes[i] = *t.keyOf(m)
			keys[i] = &nodes[i]
		}
		return start, keys
	}
	switch v := t.celOpen(container).(type) {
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
	if plain, ok := t.celPlain(value); ok {
		t.edits = append(t.edits, edit{object.index(), true, true, key, plain})
	} else {
		t.failAt(object, pointerTo(key), keyword, message)
	}
}
