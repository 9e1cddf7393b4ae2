package contract

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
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
	return t.celSame(left, right)
}

func (t *tape) celSame(left, right any) bool {
	if order, ok := t.celOrder(left, right); ok {
		if celIsHuge(left) != celIsHuge(right) {
			// Past the safe range, a double equals the integer that its canonical text spells.
			return t.celCanonical(left) == t.celCanonical(right)
		}
		return order == 0
	}
	if left == nil || right == nil {
		return left == nil && right == nil
	}
	switch a := t.celOpen(left).(type) {
	case []any:
		b, ok := t.celOpen(right).([]any)
		ok = ok && len(a) == len(b)
		for i := 0; ok && i < len(a); i++ {
			ok = t.celSame(a[i], b[i])
		}
		return ok
	case map[string]any:
		b, ok := t.celOpen(right).(map[string]any)
		if !ok || len(a) != len(b) {
			return false
		}
		for key, member := range a {
			if other, ok := b[key]; !ok || !t.celSame(member, other) {
				return false
			}
		}
		return true
	}
	return false
}

func celIsHuge(value any) bool {
	double, ok := value.(float64)
	return ok && math.Abs(double) > maxSafeInteger
}

func (t *tape) celOrder(left, right any) (order int, ok bool) {
	switch a := left.(type) {
	case string, *node:
		first, leftFits := t.celText(a)
		second, rightFits := t.celText(right)
		return bytes.Compare(first, second), leftFits && rightFits
	case bool:
		b, ok := right.(bool)
		if a == b {
			return 0, ok
		} else if a {
			return 1, ok
		}
		return -1, ok
	case time.Time:
		b, ok := right.(time.Time)
		return a.Compare(b), ok
	case int64:
		if b, ok := right.(int64); ok {
			return cmp.Compare(a, b), true
		}
	case float64:
		if b, ok := right.(float64); ok {
			return cmp.Compare(a, b), true
		}
	}
	var a, b big.Float
	if celExact(&a, left) && celExact(&b, right) {
		return a.Cmp(&b), true
	}
	return 0, false
}

func celExact(exact *big.Float, value any) bool {
	switch v := value.(type) {
	case int64:
		exact.SetInt64(v)
	case uint64:
		exact.SetUint64(v)
	case float64:
		exact.SetFloat64(v)
	default:
		return false
	}
	return true
}

func (t *tape) celLess(left, right any) any {
	if order, ok := t.celOrder(left, right); ok {
		return order < 0
	}
	return celError
}

func (t *tape) celLessOrEqual(left, right any) any {
	return t.celNot(t.celLess(right, left))
}

// celOnIntegers applies an operation that reports whether its result overflowed.
func celOnIntegers(left, right any, apply func(a, b int64) (result int64, overflowed bool)) any {
	a, leftFits := left.(int64)
	b, rightFits := right.(int64)
	if result, overflowed := apply(a, b); leftFits && rightFits && !overflowed {
		return result
	}
	return celError
}

func (t *tape) celAdd(left, right any) any {
	return celOnIntegers(left, right, func(a, b int64) (int64, bool) { return a + b, (a+b > a) != (b > 0) })
}

func (t *tape) celSubtract(left, right any) any {
	return celOnIntegers(left, right, func(a, b int64) (int64, bool) { return a - b, (a-b < a) != (b > 0) })
}

func (t *tape) celMultiply(left, right any) any {
	return celOnIntegers(left, right, func(a, b int64) (int64, bool) {
		return a * b, b != 0 && (a*b/b != a || b == -1 && a == math.MinInt64)
	})
}

func (t *tape) celOnTexts(left, right any, test func(a, b []byte) bool) any {
	a, leftFits := t.celText(left)
	b, rightFits := t.celText(right)
	if !leftFits || !rightFits {
		return celError
	}
	return test(a, b)
}

func (t *tape) celStartsWith(text, part any) any { return t.celOnTexts(text, part, bytes.HasPrefix) }
func (t *tape) celEndsWith(text, part any) any   { return t.celOnTexts(text, part, bytes.HasSuffix) }
func (t *tape) celContains(text, part any) any   { return t.celOnTexts(text, part, bytes.Contains) }

func (t *tape) celSize(value any) any {
	if text, ok := t.celText(value); ok {
		return int64(utf8.RuneCount(text))
	}
	switch v := value.(type) {
	case *node:
		return int64(v.size())
	case []any:
		return int64(len(v))
	case map[string]any:
		return int64(len(v))
	}
	return celError
}

func (t *tape) celByteSize(value any) any {
	if text, ok := t.celText(value); ok {
		return int64(len(text))
	}
	return celError
}

func (t *tape) celMatches(value any, match func([]byte) bool) any {
	if text, ok := t.celText(value); ok {
		return match(text)
	}
	return celError
}

func (t *tape) celTimestamp(value any, match func([]byte) bool) any {
	if text, ok := t.celText(value); ok && match(text) {
		if instant, err := instantOf(string(text)); err == nil {
			return instant
		}
	}
	return celError
}

func (t *tape) celCanonical(value any) any {
	if n, ok := value.(*node); ok {
		return string(t.canonical(n))
	}
	if plain, ok := t.celPlain(value); ok {
		if text, ok := canonicalOf(plain); ok {
			return text
		}
	}
	return celError
}
