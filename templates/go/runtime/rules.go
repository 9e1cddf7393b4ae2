package contract

import (
	"math"
	"time"
)

// The value of an expression is a free-form value, a double that isn't finite, a time.Time, celError,
// the []byte of a computed string, a *celSet, or the *node of a string, list or object.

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
	switch v := value.(type) {
	case *node:
		if v.isString() {
			return t.bytes(v), true
		}
	case []byte:
		return v, true
	case string:
		return []byte(v), true
	}
	return nil, false
}

// celKind tells lists and objects from each other, and from all else.
func celKind(value any) kind {
	switch v := value.(type) {
	case *node:
		return v.kind
	case []any:
		return kindArray
	case map[string]any:
		return kindObject
	}
	return kindAbsent
}

func (t *tape) celHasMember(n *node, key string) any {
	if !n.isObject() {
		return celError
	}
	return t.has(n, key)
}

// celPlain gives a value as an editor takes it, if it is JSON.
func (t *tape) celPlain(value any) (plain any, ok bool) {
	switch v := value.(type) {
	case celFailure, time.Time:
		return nil, false
	case float64:
		return v, !math.IsNaN(v) && !math.IsInf(v, 0)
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

func (t *tape) celMember(object any, key []byte) any {
	switch v := object.(type) {
	case *node:
		if v.isObject() {
			return t.celValue(t.lookUp(v, key))
		}
	case map[string]any:
		if member, ok := v[string(key)]; ok {
			return member
		}
	}
	return celError
}

func (t *tape) celField(object any, key string) any {
	return t.celMember(object, []byte(key))
}

func (t *tape) celHas(object any, key string) any {
	if celKind(object) != kindObject {
		return celError
	}
	return t.celField(object, key) != celError
}

func (t *tape) celIndex(container, index any) any {
	if key, ok := t.celText(index); ok {
		return t.celMember(container, key)
	}
	i, ok := index.(int64)
	if !ok || celKind(container) != kindArray || i < 0 || i >= int64(t.celLength(container)) {
		return celError
	}
	if items, ok := container.([]any); ok {
		return items[i]
	}
	return t.celValue(t.item(container.(*node), int(i)))
}

// celWeighed spends a step on each value in its operand, and one on each four bytes of each string and key.
func (t *tape) celWeighed(value any) any {
	if !t.isMetered || value == celError {
		return value
	}
	switch v := value.(type) {
	case *node:
		t.spendOn(v)
	case []any:
		t.spend(1)
		for _, item := range v {
			t.celWeighed(item)
		}
	case map[string]any:
		t.spend(1)
		for key, member := range v {
			t.spend(len(key) / 4)
			t.celWeighed(member)
		}
	default:
		text, _ := t.celText(v)
		t.spend(1 + len(text)/4)
	}
	return value
}

func (t *tape) spendOn(n *node) {
	if t.spend(1); n.isString() {
		t.spend(n.size() / 4)
	} else if n.kind >= kindArray {
		for m := t.first(n); m != nil; m = t.next(n, m) {
			if n.isObject() {
				t.spend(int(m.keySize) / 4)
			}
			t.spendOn(m)
		}
	}
}

// put records that a member is to be set, or fails at that member if the value is not JSON.
func (t *tape) put(object *node, value any, keyword, message string, path ...string) {
	if plain, ok := t.celPlain(value); ok {
		t.edits = append(t.edits, edit{object.index(), path, plain})
		return
	}
	at := ""
	for _, key := range path {
		at += pointerTo(key)
	}
	t.failAt(object, at, keyword, message)
}
