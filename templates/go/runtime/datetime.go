package contract

import (
	"bytes"
	"time"
)

// instantOf reads an RFC 3339 date-time. Unlike package time it takes lower-case letters, and a leap
// second, which it counts as the next one.
func instantOf(text string) (instant time.Time, err error) {
	if instant.UnmarshalText([]byte(text)) == nil {
		return instant, nil
	}
	usual := bytes.ToUpper([]byte(text))
	var leap time.Duration
	if len(usual) > 19 && string(usual[16:19]) == ":60" {
		usual[17], usual[18], leap = '5', '9', time.Second
	}
	if instant.UnmarshalText(usual) != nil {
		// The error of package time repeats the text.
		return time.Time{}, errorAtRoot("validation_error", issue{keyword: "format", message: "must be a date-time"})
	}
	return instant.Add(leap), nil
}
