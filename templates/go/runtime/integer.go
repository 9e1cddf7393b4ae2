package contract

import (
	"math"
	"strconv"
)

// ContractInteger is an integer from -2^63 to 2^64-1, a range that neither int64 nor uint64 holds.
type ContractInteger struct {
	Negative  bool
	Magnitude uint64
}

// Int64 gives the integer, and whether it fits.
func (v ContractInteger) Int64() (int64, bool) {
	if v.Negative {
		return int64(-v.Magnitude), v.Magnitude <= 1<<63
	}
	return int64(v.Magnitude), v.Magnitude <= math.MaxInt64
}

// Uint64 gives the integer, and whether it fits.
func (v ContractInteger) Uint64() (uint64, bool) {
	return v.Magnitude, !v.Negative || v.Magnitude == 0
}

// String gives the decimal digits.
func (v ContractInteger) String() string {
	if v.Negative && v.Magnitude != 0 {
		return "-" + strconv.FormatUint(v.Magnitude, 10)
	}
	return strconv.FormatUint(v.Magnitude, 10)
}

// MarshalJSON writes the integer as a JSON number.
func (v ContractInteger) MarshalJSON() ([]byte, error) {
	return wideInteger.marshal(&v)
}

// UnmarshalJSON reads a JSON number that is such an integer, or leaves v as it is.
func (v *ContractInteger) UnmarshalJSON(data []byte) error {
	return unmarshal(data, v)
}

var wideInteger = form{accept: &check{takes: anExact, fails: &issue{"", "type", "must be an integer"}}, as: asWideInteger}

func (*ContractInteger) form() *form { return &wideInteger }
