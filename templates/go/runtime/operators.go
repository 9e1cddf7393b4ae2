package contract

import (
	"cmp"
	"math"
	"math/big"
	"strings"
	"time"
	"unicode/utf8"
)

func celNot(value any) any {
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

func celEqual(left, right any) any {
	if left == celError || right == celError {
		return celError
	}
	return celSame(left, right)
}

func celSame(left, right any) bool {
	if order, ok := celOrder(left, right); ok {
		if celIsHuge(left) != celIsHuge(right) {
			// Past the safe range, a double equals the integer that its canonical text spells.
			return celCanonical(left) == celCanonical(right)
		}
		return order == 0
	}
	if left == nil || right == nil {
		return left == nil && right == nil
	}
	switch a := celOpen(left).(type) {
	case []any:
		b, ok := celOpen(right).([]any)
		ok = ok && len(a) == len(b)
		for i := 0; ok && i < len(a); i++ {
			ok = celSame(a[i], b[i])
		}
		return ok
	case map[string]any:
		b, ok := celOpen(right).(map[string]any)
		if !ok || len(a) != len(b) {
			return false
		}
		for key, member := range a {
			if other, ok := b[key]; !ok || !celSame(member, other) {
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

func celOrder(left, right any) (order int, ok bool) {
	switch a := left.(type) {
	case string:
		b, ok := right.(string)
		return strings.Compare(a, b), ok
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

func celLess(left, right any) any {
	if order, ok := celOrder(left, right); ok {
		return order < 0
	}
	return celError
}

func celLessOrEqual(left, right any) any {
	return celNot(celLess(right, left))
}

// celOn applies an operation to two values of one Go type.
func celOn[T, R any](left, right any, apply func(a, b T) R) any {
	a, leftFits := left.(T)
	b, rightFits := right.(T)
	if !leftFits || !rightFits {
		return celError
	}
	return apply(a, b)
}

func celUnless(overflowed bool, result int64) any {
	if overflowed {
		return celError
	}
	return result
}

func celAdd(left, right any) any {
	return celOn(left, right, func(a, b int64) any { return celUnless((a+b > a) != (b > 0), a+b) })
}

func celSubtract(left, right any) any {
	return celOn(left, right, func(a, b int64) any { return celUnless((a-b < a) != (b > 0), a-b) })
}

func celMultiply(left, right any) any {
	return celOn(left, right, func(a, b int64) any {
		return celUnless(b != 0 && (a*b/b != a || b == -1 && a == math.MinInt64), a*b)
	})
}

func celStartsWith(text, part any) any { return celOn(text, part, strings.HasPrefix) }
func celEndsWith(text, part any) any   { return celOn(text, part, strings.HasSuffix) }
func celContains(text, part any) any   { return celOn(text, part, strings.Contains) }

func celSize(value any) any {
	switch v := value.(type) {
	case string:
		return int64(utf8.RuneCountInString(v))
	case celNode:
		return int64(v.n.size())
	case []any:
		return int64(len(v))
	case map[string]any:
		return int64(len(v))
	}
	return celError
}

func celByteSize(value any) any {
	if text, ok := value.(string); ok {
		return int64(len(text))
	}
	return celError
}

func celMatches(value any, match func([]byte) bool) any {
	if text, ok := value.(string); ok {
		return match([]byte(text))
	}
	return celError
}

func celTimestamp(value any, match func([]byte) bool) any {
	if celMatches(value, match) == true {
		if instant, err := instantOf(value.(string)); err == nil {
			return instant
		}
	}
	return celError
}

func celCanonical(value any) any {
	if held, ok := value.(celNode); ok {
		return string(held.t.canonical(held.n))
	}
	if plain, ok := celPlain(value); ok {
		if text, ok := canonicalOf(plain); ok {
			return text
		}
	}
	return celError
}
