package contract

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"strconv"
	"time"
)

// The operations of rules on numbers.

func exactOf(value any) (integer exact, ok bool) {
	switch v := value.(type) {
	case int64:
		if v < 0 {
			return exact{true, -uint64(v)}, true
		}
		return exact{false, uint64(v)}, true
	case uint64:
		return exact{false, v}, true
	}
	return integer, false
}

// value gives the integer, or an error if it has overflowed or lies below -2^63.
func (e exact) value(overflow uint64) any {
	switch {
	case overflow != 0 || e.negative && e.size > 1<<63:
		return celError
	case e.negative:
		return int64(-e.size)
	case e.size > math.MaxInt64:
		return e.size
	}
	return int64(e.size)
}

func (e exact) plus(other exact) any {
	if e.negative == other.negative {
		size, carry := bits.Add64(e.size, other.size, 0)
		return exact{e.negative, size}.value(carry)
	}
	if e.size < other.size {
		e, other = other, e
	}
	return exact{e.negative, e.size - other.size}.value(0)
}

func (e exact) minus(other exact) any {
	return e.plus(exact{!other.negative, other.size})
}

func (e exact) times(other exact) any {
	high, low := bits.Mul64(e.size, other.size)
	return exact{e.negative != other.negative, low}.value(high)
}

func doubleOf(value any) (double float64, ok bool) {
	n, _ := scalarNode(value)
	return n.double(), n.isNumber()
}

// celNumber gives a computed double as parsing would: a whole one in the safe range is an integer.
func celNumber(double float64) any {
	var n node
	if n.setDouble(double); n.isInteger() {
		return int64(n.bits)
	}
	return double
}

// compareNumbers orders two numbers, neither of them NaN, by their exact values.
func compareNumbers(left, right any) int {
	a, _ := doubleOf(left)
	b, _ := doubleOf(right)
	// Rounding keeps the order, so only a tie between wide numbers needs a closer look.
	if a != b || math.Abs(a) <= maxSafeInteger {
		return cmp.Compare(a, b)
	}
	first, firstFits := wholeOf(left)
	second, secondFits := wholeOf(right)
	order := cmp.Compare(first.size, second.size)
	if !firstFits || !secondFits {
		order = compareBooleans(secondFits, firstFits)
	}
	if a < 0 {
		return -order
	}
	return order
}

// wholeOf cuts a number towards zero, and reports whether its size then fits 64 bits.
func wholeOf(value any) (integer exact, ok bool) {
	if double, isDouble := value.(float64); isDouble && math.Abs(double) < 1<<64 {
		return exact{double < 0, uint64(math.Abs(double))}, true
	}
	return exactOf(value)
}

func onDoubles(left, right any, apply func(a, b float64) float64) any {
	a, leftFits := doubleOf(left)
	b, rightFits := doubleOf(right)
	if !leftFits || !rightFits {
		return celError
	}
	return celNumber(apply(a, b))
}

func (t *tape) celAddDoubles(left, right any) any {
	return onDoubles(left, right, func(a, b float64) float64 { return a + b })
}

func (t *tape) celSubtractDoubles(left, right any) any {
	return onDoubles(left, right, func(a, b float64) float64 { return a - b })
}

func (t *tape) celMultiplyDoubles(left, right any) any {
	return onDoubles(left, right, func(a, b float64) float64 { return a * b })
}

func (t *tape) celDivideDoubles(left, right any) any {
	return onDoubles(left, right, func(a, b float64) float64 { return a / b })
}

func onNumbers(left, right any, exactly func(a, b exact) any, otherwise func(left, right any) any) any {
	if a, ok := exactOf(left); ok {
		if b, ok := exactOf(right); ok {
			return exactly(a, b)
		}
	}
	return otherwise(left, right)
}

func (t *tape) celAdd(left, right any) any {
	return onNumbers(left, right, exact.plus, t.celAddDoubles)
}

func (t *tape) celSubtract(left, right any) any {
	return onNumbers(left, right, exact.minus, t.celSubtractDoubles)
}

func (t *tape) celMultiply(left, right any) any {
	return onNumbers(left, right, exact.times, t.celMultiplyDoubles)
}

func divided(left, right any) (quotient, remainder any) {
	a, leftFits := exactOf(left)
	b, rightFits := exactOf(right)
	if !leftFits || !rightFits || b.size == 0 {
		return celError, celError
	}
	return exact{a.negative != b.negative, a.size / b.size}.value(0), exact{a.negative, a.size % b.size}.value(0)
}

func (t *tape) celDivide(left, right any) any {
	quotient, _ := divided(left, right)
	return quotient
}

func (t *tape) celModulo(left, right any) any {
	_, remainder := divided(left, right)
	return remainder
}

func cutSign(text []byte) (negative bool, rest []byte) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

// integerOf converts a string of digits, or a number. A double must be greater than least.
func (t *tape) integerOf(value any, least float64) (integer exact, ok bool) {
	if text, isText := t.celText(value); isText {
		negative, digits := cutSign(text)
		size, err := strconv.ParseUint(string(digits), 10, 64)
		return exact{negative && size != 0, size}, err == nil
	}
	if double, isDouble := value.(float64); isDouble && double <= least {
		return integer, false
	}
	return wholeOf(value)
}

func (t *tape) celToInt(value any) any {
	if instant, ok := value.(time.Time); ok {
		return instant.Unix()
	}
	if integer, ok := t.integerOf(value, math.MinInt64); ok && (integer.negative || integer.size <= math.MaxInt64) {
		return integer.value(0)
	}
	return celError
}

func (t *tape) celToUint(value any) any {
	if integer, ok := t.integerOf(value, 0); ok && !integer.negative {
		return integer.value(0)
	}
	return celError
}

func (t *tape) celToDouble(value any) any {
	double, ok := doubleOf(value)
	// strconv also takes hexadecimal, and words such as "inf".
	if text, isText := t.celText(value); isText && len(bytes.Trim(text, "0123456789+-.eE")) == 0 {
		double, ok = parseDouble(text)
	}
	if !ok {
		return celError
	}
	return celNumber(double)
}
