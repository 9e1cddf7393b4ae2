package contract

import (
	"log/slog"
	"runtime"
	"strings"
)

const maskText = "[REDACTED]"

// masks writes the mask in place of a sensitive value, if the text is meant for a log.
func (t *tape) masks() bool {
	if t.masking {
		t.writeString(maskText)
	}
	return t.masking
}

// masked is the JSON of a value, unchecked, with its sensitive parts replaced.
type masked string

func maskedOf(write writer) masked {
	t := newTape()
	defer t.release()
	t.masking = true
	if write(t); t.finish() != nil {
		return `"` + maskText + `"`
	}
	return masked(t.output())
}

func (m masked) String() string {
	if m == `"`+maskText+`"` {
		return maskText
	}
	return string(m)
}

func (m masked) MarshalJSON() ([]byte, error) {
	return []byte(m), nil
}

func (m masked) logValue() slog.Value {
	return slog.AnyValue(m)
}

// marshalSensitive is encode, except for slog's JSON handler. That handler asks only the outermost
// value for its LogValue, and hands a slice, a map or a struct of the caller's to encoding/json. The
// call stack is all that tells such a log line from a message that is being sent.
func (e *entry) marshalSensitive(write writer) ([]byte, error) {
	var callers [64]uintptr
	for skip := 2; ; skip += len(callers) {
		count := runtime.Callers(skip, callers[:])
		for _, caller := range callers[:count] {
			if strings.HasPrefix(runtime.FuncForPC(caller-1).Name(), "log/slog.appendJSON") {
				return maskedOf(write).MarshalJSON()
			}
		}
		if count < len(callers) {
			return e.encode(write)
		}
	}
}

func (e *entry) redact(write writer, run check) ([]byte, error) {
	t := newTape()
	defer t.release()
	if err := e.take(t, write); err != nil {
		return nil, err
	}
	t.forget()
	t.run(run)
	return t.edited(), nil
}
