package contract

import (
	"strings"
	"time"
)

// instantOf reads an RFC 3339 date-time. Unlike time.Parse it takes lower-case letters, and a leap
// second, which it counts as the next one.
func instantOf(text string) (time.Time, error) {
	text = strings.ToUpper(text)
	var leap time.Duration
	if len(text) > 19 && text[16:19] == ":60" {
		text, leap = text[:17]+"59"+text[19:], time.Second
	}
	instant, err := time.Parse(time.RFC3339Nano, text)
	if err != nil {
		// The error of time.Parse repeats the text.
		return time.Time{}, errorAtRoot("validation_error", issue{keyword: "format", message: "must be a date-time"})
	}
	return instant.Add(leap), nil
}
