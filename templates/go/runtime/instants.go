package contract

import (
	"bytes"
	"fmt"
	"math/bits"
	"strconv"
	"time"
)

// The operations of rules on timestamps and durations. A duration is its nanoseconds.

// The years 1 to 9999, in seconds since 1970.
const firstSecond, lastSecond = -62_135_596_800, 253_402_300_799

func celInstant(seconds, nanoseconds int64) any {
	instant := time.Unix(seconds, nanoseconds).UTC()
	if instant.Unix() < firstSecond || instant.Unix() > lastSecond {
		return celError
	}
	return instant
}

func (t *tape) celTimestamp(value any, match func([]byte) bool) any {
	if text, ok := t.celText(value); ok && match(text) {
		if instant, err := instantOf(string(text)); err == nil {
			return celInstant(instant.Unix(), int64(instant.Nanosecond()))
		}
	}
	return celError
}

func (t *tape) celFromSeconds(value any) any {
	if seconds, ok := value.(int64); ok {
		return celInstant(seconds, 0)
	}
	return celError
}

func (t *tape) celLater(value, duration any) any {
	instant, ok := value.(time.Time)
	seconds, nanoseconds := divided(duration, int64(time.Second))
	if !ok || seconds == celError {
		return celError
	}
	return celInstant(instant.Unix()+seconds.(int64), int64(instant.Nanosecond())+nanoseconds.(int64))
}

func (t *tape) celSince(later, earlier any) any {
	end, endFits := later.(time.Time)
	start, startFits := earlier.(time.Time)
	// Sub gives the longest duration in place of one that is longer still.
	if duration := end.Sub(start); endFits && startFits && start.Add(duration).Equal(end) {
		return int64(duration)
	}
	return celError
}

// "ms" comes before "m", which it starts with.
var durationUnits = []struct {
	name string
	size time.Duration
}{
	{"ns", time.Nanosecond}, {"us", time.Microsecond}, {"µs", time.Microsecond}, {"μs", time.Microsecond},
	{"ms", time.Millisecond}, {"s", time.Second}, {"m", time.Minute}, {"h", time.Hour},
}

// celDuration is exact, where time.ParseDuration rounds fractions.
func (t *tape) celDuration(value any) any {
	text, ok := t.celText(value)
	negative, rest := cutSign(text)
	if !ok || len(rest) == 0 {
		return celError
	}
	if string(rest) == "0" {
		return int64(0)
	}
	var total uint64
	for len(rest) > 0 {
		var term, carry uint64
		term, rest, ok = cutDuration(rest)
		if total, carry = bits.Add64(total, term, 0); !ok || carry != 0 {
			return celError
		}
	}
	return t.celToInt(exact{negative, total}.value(0))
}

func cutDigits(text []byte) (digits, rest []byte) {
	rest = bytes.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

// cutDuration reads one decimal and its unit.
func cutDuration(text []byte) (nanoseconds uint64, rest []byte, ok bool) {
	whole, rest := cutDigits(text)
	var fraction []byte
	if bytes.HasPrefix(rest, []byte(".")) {
		fraction, rest = cutDigits(rest[1:])
	}
	count, err := strconv.ParseUint("0"+string(whole), 10, 64)
	// The fraction, in 18 decimal places.
	var parts uint64
	for place := 0; place < 18; place++ {
		if parts *= 10; place < len(fraction) {
			parts += uint64(fraction[place] - '0')
		}
	}
	for _, unit := range durationUnits {
		if after, found := bytes.CutPrefix(rest, []byte(unit.name)); found {
			high, low := bits.Mul64(parts, uint64(unit.size))
			ofFraction, _ := bits.Div64(high, low, 1e18)
			overflow, ofWhole := bits.Mul64(count, uint64(unit.size))
			nanoseconds, carry := bits.Add64(ofWhole, ofFraction, 0)
			return nanoseconds, after, err == nil && len(whole)+len(fraction) > 0 && overflow+carry == 0
		}
	}
	return 0, nil, false
}

func (t *tape) celDurationText(value any) any {
	duration, ok := exactOf(value)
	if !ok {
		return celError
	}
	var text []byte
	if duration.negative {
		text = append(text, '-')
	}
	text = fmt.Appendf(text, "%d.%09d", duration.size/1e9, duration.size%1e9)
	return append(bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte(".")), 's')
}
