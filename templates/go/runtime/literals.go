package contract

import (
	"bytes"
	"strconv"
)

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
