package contract

import (
	"bytes"
	"errors"
	"strconv"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func (t *tape) scanNumber(n *node, start int) int {
	s, i := t.text, start
	n.isMarked = false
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
	if s[i] != '.' && s[i]|lowerCaseBit != 'e' && (whole < 20 || whole == 20 && string(s[from:i]) <= "18446744073709551615") {
		if !negative && digits <= maxSafeInteger {
			n.kind, n.bits = kindSafe, digits
		} else if n.setExact(negative, digits); !n.isInteger() {
			t.hasWide = t.hasWide || n.isWide()
			t.noteRounding(n, s[start:i])
		}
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
	if s[i]|lowerCaseBit != 'e' && whole+fraction < len(powersOfTen) {
		// Both operands are exact, so the quotient is rounded once.
		value := float64(int64(digits)) / powersOfTen[fraction]
		if negative {
			value = -value
		}
		n.setDouble(value)
		return i
	}
	if s[i]|lowerCaseBit == 'e' {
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
	value, ok := parseDouble(s[start:i])
	if !ok {
		return t.malformed("number too large", start)
	}
	n.setDouble(value)
	t.noteRounding(n, s[start:i])
	return i
}

// parseDouble reads a decimal, unless it is malformed or overflows.
func parseDouble(literal []byte) (value float64, ok bool) {
	value, err := strconv.ParseFloat(string(literal), 64)
	if len(literal) > 500 && !errors.Is(err, strconv.ErrSyntax) {
		// strconv loses track of the decimal point after 800 digits, and of an exponent after five.
		digits, power := significantDigits(literal)
		value, err = strconv.ParseFloat("0."+string(digits)+"0e"+strconv.FormatInt(power, 10), 64)
		if literal[0] == '-' {
			value = -value
		}
	}
	return value, err == nil
}

// significantDigits gives the size of a decimal as 0.DIGITS × 10^power, without zeros around the digits.
func significantDigits(literal []byte) (digits []byte, power int64) {
	mantissa, exponent, _ := bytes.Cut(bytes.ToLower(bytes.TrimLeft(literal, "+-")), []byte("e"))
	_, fraction, _ := bytes.Cut(mantissa, []byte("."))
	digits = bytes.TrimLeft(bytes.Replace(mantissa, []byte("."), nil, 1), "0")
	// An absent exponent reads as 0, and a huge one as the nearest limit.
	power, _ = strconv.ParseInt(string(exponent), 10, 48)
	return bytes.TrimRight(digits, "0"), power + int64(len(digits)-len(fraction))
}

func (t *tape) noteRounding(n *node, literal []byte) {
	if t.notesRounding {
		written, _ := significantDigits(literal)
		held, _ := significantDigits(strconv.AppendFloat(nil, n.double(), 'e', -1, 64))
		n.isMarked = !bytes.Equal(written, held)
		t.hasRounded = t.hasRounded || n.isMarked
	}
}

// failRounded fails at a number that is held with other digits than it was written with.
func (t *tape) failRounded(n *node) bool {
	return n.isNumber() && !n.isWide() && n.isMarked && t.fail(n, wireDigits.keyword, wireDigits.message)
}
