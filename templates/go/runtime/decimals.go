package contract

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"strconv"
)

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
		return n.exact().size, 0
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
