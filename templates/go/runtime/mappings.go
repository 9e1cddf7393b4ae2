package contract

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strconv"
	"time"
)

// The conversions of the types option.

// byFunctions converts through a type that the user's functions choose. Unless that is Own, the type
// that the contract has in this place, it gets its value through its JSON hooks.
func byFunctions[Own, Held, Given any](name string, isMasked bool, decode func(Given) (Held, error), encode func(Held) Given) *conversion {
	by := newConversion(decode, func(value Held) (Given, error) { return encode(value), nil })
	if by.name, by.isMasked = name, isMasked; by.json != typeOf[Own]() {
		by.through = byHooks[Given](name, false)
	}
	return by
}

// A jsonText is any JSON value, as its text.
type jsonText string

var jsonTextForm = form{as: asJSONText}

func (*jsonText) form() *form { return &jsonTextForm }

func byHooks[Held any](name string, isMasked bool) *conversion {
	decode := func(text jsonText) (value Held, err error) {
		err = unmarshalExactly([]byte(text), &value)
		return value, err
	}
	by := newConversion(decode, func(value Held) (jsonText, error) { return textByHooks(&value) })
	by.name, by.isMasked = name, isMasked
	return by
}

func textByHooks(value any) (jsonText, error) {
	text, err := json.Marshal(value)
	// Another contract's type refuses encoding/json what is sensitive, which only a peer gets this far with.
	if other, ok := value.(interface {
		Validate() error
		Encode() ([]byte, error)
		json.Marshaler
	}); ok && err != nil {
		text, err = other.Encode()
	}
	return jsonText(text), err
}

// instantText keeps the zone, unless RFC 3339 can't spell its offset. As in every
// language, a fraction has three, six or nine digits.
func instantText(instant time.Time) string {
	if _, offset := instant.Zone(); offset%60 != 0 || max(offset, -offset) >= 24*60*60 {
		instant = instant.UTC()
	}
	switch fraction := time.Duration(instant.Nanosecond()); {
	case fraction == 0:
		return instant.Format(time.RFC3339)
	case fraction%time.Millisecond == 0:
		return instant.Format("2006-01-02T15:04:05.000Z07:00")
	case fraction%time.Microsecond == 0:
		return instant.Format("2006-01-02T15:04:05.000000Z07:00")
	}
	return instant.Format("2006-01-02T15:04:05.000000000Z07:00")
}

func dateOf(text string) (time.Time, error) {
	return time.Parse(time.DateOnly, text)
}

func dateText(day time.Time) string {
	return day.Format(time.DateOnly)
}

func bytesOf(text string) ([]byte, error) {
	return base64.StdEncoding.DecodeString(text)
}

func bytesText(data []byte) string {
	return base64.StdEncoding.EncodeToString(data)
}

type anyInteger interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

func digitsOf[T anyInteger](text string) (T, error) {
	signed, err := strconv.ParseInt(text, 10, 64)
	if err == nil && int64(T(signed)) == signed && (T(signed) < 0) == (signed < 0) {
		return T(signed), nil
	}
	unsigned, err := strconv.ParseUint(text, 10, 64)
	if err == nil && uint64(T(unsigned)) == unsigned && T(unsigned) > 0 {
		return T(unsigned), nil
	}
	return 0, errUnconverted
}

func digitsText[T anyInteger](value T) string {
	return fmt.Sprint(value)
}

// A scaledDecimal is the Decimal of shopspring/decimal.
type scaledDecimal interface {
	Exponent() int32
	StringFixed(places int32) string
}

// That package writes every digit out, so a sender could make it write billions.
const mostDecimalDigits = 1000

func decimalsBy[T scaledDecimal](parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (value T, err error) {
		if len(text) > mostDecimalDigits {
			return value, errUnconverted
		}
		if value, err = parse(text); err == nil && (value.Exponent() > mostDecimalDigits || value.Exponent() < -mostDecimalDigits) {
			err = errUnconverted
		}
		return value, err
	}
}

// decimalText keeps the scale, which String does not: 1.50 stays 1.50.
func decimalText[T scaledDecimal](value T) string {
	return value.StringFixed(max(0, -value.Exponent()))
}
