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
	if a, ok := celScalar(left); ok {
		b, ok := celScalar(right)
		return ok && t.same(&a, &b)
	}
	switch a := left.(type) {
	case *node:
		if b, ok := right.(*node); ok {
			return t.same(a, b)
		}
		return t.celSame(right, left)
	case []any:
		if celKind(right) != kindArray || t.celSize(right) != int64(len(a)) {
			return false
		}
		for i, item := range a {
			if !t.celSame(item, t.celIndex(right, int64(i))) {
				return false
			}
		}
		return true
	case map[string]any:
		if celKind(right) != kindObject || t.celSize(right) != int64(len(a)) {
			return false
		}
		for key, member := range a {
			if !t.celSame(member, t.celField(right, key)) {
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
	first, _ := celScalar(left)
	second, _ := celScalar(right)
	if !first.isNumber() || !second.isNumber() {
		return 0, false
	}
	// Rounding keeps the order, so only a tie needs the exact values.
	if order = cmp.Compare(first.double(), second.double()); order != 0 {
		return order, true
	}
	var a, b big.Float
	return celExact(&a, left).Cmp(celExact(&b, right)), true
}

func celExact(exact *big.Float, number any) *big.Float {
	switch v := number.(type) {
	case int64:
		return exact.SetInt64(v)
	case uint64:
		return exact.SetUint64(v)
	}
	return exact.SetFloat64(number.(float64))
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
func (t *tape) celContains(text, part any) any   { return t.celOnTexts(text, part, containsText) }

// containsText uses Knuth, Morris and Pratt's method on a long part, since a sender can choose one for
// which bytes.Contains is quadratic.
func containsText(text, part []byte) bool {
	if len(part) <= 64 || len(part) > len(text) {
		return bytes.Contains(text, part)
	}
	fallback := make([]int32, len(part))
	extend := func(matched int32, c byte) int32 {
		for matched > 0 && part[matched] != c {
			matched = fallback[matched-1]
		}
		if part[matched] == c {
			matched++
		}
		return matched
	}
	for i := 1; i < len(part); i++ {
		fallback[i] = extend(fallback[i-1], part[i])
	}
	var matched int32
	for _, c := range text {
		if matched = extend(matched, c); int(matched) == len(part) {
			return true
		}
	}
	return false
}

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
		return bytes.Clone(t.canonical(n))
	}
	if plain, ok := t.celPlain(value); ok {
		return t.appendValue(nil, plain)
	}
	return celError
}
