package contract

import (
	"bytes"
	"cmp"
	"math"
	"time"
	"unicode/utf8"
)

func (t *tape) celNot(value any) any {
	if b, ok := value.(bool); ok {
		return !b
	}
	return celError
}

func celJoin(left, right any, deciding bool) any {
	if left == deciding || right == deciding {
		return deciding
	}
	if left == !deciding && right == !deciding {
		return !deciding
	}
	return celError
}

func celAnd(left, right any) any { return celJoin(left, right, false) }
func celOr(left, right any) any  { return celJoin(left, right, true) }

func (t *tape) celEqual(left, right any) any {
	if left == celError || right == celError {
		return celError
	}
	return t.celSame(left, right, false)
}

func isNaN(value any) bool {
	double, isDouble := value.(float64)
	return isDouble && math.IsNaN(double)
}

func (t *tape) celSame(left, right any, nanIsItself bool) bool {
	if a, ok := scalarNode(left); ok {
		b, ok := scalarNode(right)
		return ok && t.same(&a, &b) && (nanIsItself || !isNaN(left))
	}
	switch a := left.(type) {
	case *node:
		if b, ok := right.(*node); ok {
			return t.same(a, b)
		}
		return t.celSame(right, left, nanIsItself)
	case []any:
		same, i := celKind(right) == kindArray && t.celLength(right) == len(a), 0
		if same {
			t.celEach(right, false, func(item any) bool {
				same, i = t.celSame(a[i], item, nanIsItself), i+1
				return same
			})
		}
		return same
	case map[string]any:
		if celKind(right) != kindObject || t.celLength(right) != len(a) {
			return false
		}
		for key, member := range a {
			if !t.celSame(member, t.celField(right, key), nanIsItself) {
				return false
			}
		}
		return true
	}
	order, ok := t.celOrder(left, right)
	return ok && order == 0
}

func (t *tape) celOrder(left, right any) (order int, ok bool) {
	switch a := left.(type) {
	case string, []byte, *node:
		first, leftFits := t.celText(a)
		second, rightFits := t.celText(right)
		return bytes.Compare(first, second), leftFits && rightFits
	case bool:
		b, ok := right.(bool)
		return compareBooleans(a, b), ok
	case time.Time:
		b, ok := right.(time.Time)
		return a.Compare(b), ok
	case int64:
		if b, ok := right.(int64); ok {
			return cmp.Compare(a, b), true
		}
	}
	_, leftFits := doubleOf(left)
	_, rightFits := doubleOf(right)
	if isNaN(left) || isNaN(right) {
		// It is neither less nor equal.
		return 1, leftFits && rightFits
	}
	return compareNumbers(left, right), leftFits && rightFits
}

func compareBooleans(a, b bool) int {
	if a == b {
		return 0
	} else if a {
		return 1
	}
	return -1
}

func (t *tape) celLess(left, right any) any {
	if order, ok := t.celOrder(left, right); ok {
		return order < 0
	}
	return celError
}

func (t *tape) celLessOrEqual(left, right any) any {
	if order, ok := t.celOrder(left, right); ok {
		return order <= 0
	}
	return celError
}

func (t *tape) celSize(value any) any {
	if text, ok := t.celText(value); ok {
		return int64(utf8.RuneCount(text))
	}
	if celKind(value) < kindArray {
		return celError
	}
	return int64(t.celLength(value))
}

// celLength counts the entries of a list or object.
func (t *tape) celLength(value any) int {
	switch v := value.(type) {
	case []any:
		return len(v)
	case map[string]any:
		return len(v)
	}
	return value.(*node).size()
}

func (t *tape) celCanonical(value any) any {
	if n, ok := value.(*node); ok {
		return bytes.Clone(t.canonical(n))
	}
	if plain, ok := t.celPlain(value); ok {
		return t.appendValue(nil, plain)
	}
	return celError
}
