package contract

import "math"

// An exact is an integer as a sign and a size, in which no operation wraps around unseen.
type exact struct {
	negative bool
	size     uint64
}

func (n *node) exact() exact {
	if n.kind != kindUnsigned && int64(n.bits) < 0 {
		return exact{true, -n.bits}
	}
	return exact{false, n.bits}
}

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
