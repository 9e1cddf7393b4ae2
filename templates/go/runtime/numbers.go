package contract

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"strconv"
)

func (n *node) setSigned(value int64) {
	n.kind, n.bits = kindSafe, uint64(value)
	if value < -maxSafeInteger || value > maxSafeInteger {
		n.kind = kindSigned
	}
}

func (n *node) setDouble(value float64) {
	if math.Abs(value) <= maxSafeInteger && value == float64(int64(value)) {
		n.kind, n.bits = kindSafe, uint64(int64(value))
	} else {
		n.kind, n.bits = kindDouble, math.Float64bits(value)
	}
}

// setExact makes n an integer, or the nearest double when that is below -2^63.
func (n *node) setExact(negative bool, magnitude uint64) {
	switch {
	case negative && magnitude <= 1<<63:
		n.setSigned(int64(-magnitude))
	case negative:
		n.setDouble(-float64(magnitude))
	case magnitude <= math.MaxInt64:
		n.setSigned(int64(magnitude))
	default:
		n.kind, n.bits = kindUnsigned, magnitude
	}
}

func (n *node) isWide() bool {
	return n.kind == kindSigned || n.kind == kindUnsigned
}

// double is the nearest double of a number.
func (n *node) double() float64 {
	switch n.kind {
	case kindDouble:
		return math.Float64frombits(n.bits)
	case kindUnsigned:
		return float64(n.bits)
	}
	return float64(int64(n.bits))
}

func (n *node) equals(number float64) bool {
	return n.isNumber() && n.double() == number
}

func (t *tape) round(n *node) {
	if n.isWide() {
		n.setDouble(n.double())
		t.staleOutput = true
	}
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func (t *tape) scanNumber(n *node, start int) int {
	s, i := t.text, start
	negative := s[i] == '-'
	if negative {
		i++
	}
	from := i
	var digits uint64
	for ; s[i]-'0' <= 9; i++ {
		digits = digits*10 + uint64(s[i]-'0')
	}
	whole := i - from
	if whole == 0 || whole > 1 && s[from] == '0' {
		return t.unexpected(from + min(whole, 1))
	}
	if s[i] != '.' && s[i]|0x20 != 'e' && (whole < 20 || whole == 20 && string(s[from:i]) <= "18446744073709551615") {
		n.setExact(negative, digits)
		t.hasWide = t.hasWide || n.isWide()
		return i
	}

	fraction := 0
	if s[i] == '.' {
		for i++; s[i]-'0' <= 9; i++ {
			digits = digits*10 + uint64(s[i]-'0')
			fraction++
		}
		if fraction == 0 {
			return t.unexpected(i)
		}
	}
	if s[i]|0x20 != 'e' && whole+fraction < len(powersOfTen) {
		// Both operands are exact, so the quotient is rounded once.
		value := float64(int64(digits)) / powersOfTen[fraction]
		if negative {
			value = -value
		}
		n.setDouble(value)
		return i
	}
	exponentAt := i
	if s[i]|0x20 == 'e' {
		if i++; s[i] == '+' || s[i] == '-' {
			i++
		}
		if s[i]-'0' > 9 {
			return t.unexpected(i)
		}
		for s[i]-'0' <= 9 {
			i++
		}
	}
	literal := s[start:i]
	if len(literal) > 500 {
		literal = withLeadingPoint(s[start:from], s[from:exponentAt], whole, s[exponentAt:i])
	}
	value, err := strconv.ParseFloat(string(literal), 64)
	if err != nil {
		return t.malformed("number too large", start)
	}
	n.setDouble(value)
	return i
}

// withLeadingPoint respells a literal as 0.DIGITSeN. strconv loses track of the decimal point after
// 800 digits, and of an exponent after five.
func withLeadingPoint(sign, mantissa []byte, whole int, exponent []byte) []byte {
	all := bytes.Replace(mantissa, []byte("."), nil, 1)
	digits := bytes.TrimLeft(all, "0")
	// An absent exponent reads as 0, and a huge one as the nearest limit.
	power, _ := strconv.ParseInt(string(bytes.TrimLeft(exponent, "eE")), 10, 48)
	power += int64(whole - (len(all) - len(digits)))
	return strconv.AppendInt([]byte(string(sign)+"0."+string(digits)+"0e"), power, 10)
}

// appendNumber writes a number as ECMAScript does, and an exact integer in full.
func appendNumber(out []byte, n *node) []byte {
	switch n.kind {
	case kindSafe, kindSigned:
		return strconv.AppendInt(out, int64(n.bits), 10)
	case kindUnsigned:
		return strconv.AppendUint(out, n.bits, 10)
	}
	value := n.double()
	if size := math.Abs(value); size >= 1e-6 && size < 1e21 {
		return strconv.AppendFloat(out, value, 'f', -1, 64)
	}
	out = strconv.AppendFloat(out, value, 'e', -1, 64)
	if last := len(out) - 1; out[last-1] == '0' && out[last-2] == '-' {
		return append(out[:last-1], out[last])
	}
	return out
}

// compareDigits orders a number's canonical decimal against an integer outside the safe range.
func (n *node) compareDigits(limit string) int {
	sign := 1
	if limit[0] == '-' {
		sign = -1
	}
	if n.double()*float64(sign) <= maxSafeInteger {
		return -sign
	}
	if n.double()*float64(sign) >= 1e21 {
		return sign
	}
	var buffer [24]byte
	digits := appendNumber(buffer[:0], n)
	if len(digits) != len(limit) {
		return sign * cmp.Compare(len(digits), len(limit))
	}
	return sign * cmp.Compare(string(digits), limit)
}

// decimal gives the size of a number's canonical text as digits × 10^exponent.
func (n *node) decimal() (digits uint64, exponent int) {
	if n.kind != kindDouble {
		if n.kind != kindUnsigned && int64(n.bits) < 0 {
			return -n.bits, 0
		}
		return n.bits, 0
	}
	var buffer [32]byte
	mantissa, power, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], math.Abs(n.double()), 'e', -1, 64), []byte("e"))
	exponent, _ = strconv.Atoi(string(power))
	for _, c := range mantissa {
		if c != '.' {
			digits = digits*10 + uint64(c-'0')
			exponent--
		}
	}
	return digits, exponent + 1
}

// multipleOf reports whether a number is a multiple of step × 10^power.
func (n *node) multipleOf(step uint64, power int) bool {
	digits, exponent := n.decimal()
	for ; exponent < power && digits != 0; exponent++ {
		if digits%10 != 0 {
			return false
		}
		digits /= 10
	}
	// The step has fewer than 64 factors of 2 or 5, so further tens change nothing.
	rest := digits % step
	for tens := min(exponent-power, 64); tens > 0 && rest != 0; tens-- {
		high, low := bits.Mul64(rest, 10)
		rest = bits.Rem64(high, low, step)
	}
	return rest == 0
}

func (n *node) roundedMultipleOf(step uint64, power int) bool {
	var rounded node
	rounded.setDouble(n.double())
	return rounded.multipleOf(step, power)
}
