package contract

import (
	"context"
	"log/slog"
	"runtime"
	"time"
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
	logging := false
	eachCaller(func(name string) { logging = logging || slogFormatters[name] })
	if logging {
		return maskedOf(write).MarshalJSON()
	}
	return e.encode(write)
}

// slogFormatters names the functions that are on the stack while slog's JSON handler formats a
// value. They are private to slog, so they are found by watching it log one. Those that also run
// while it writes a line, or while any handler visits attributes, are left out: a message may be
// sent from there. A lazy probe could run inside a log call, and would then leave them all out.
var slogFormatters = probeSlog()

func probeSlog() map[string]bool {
	probe := slogProbe{}
	record := slog.NewRecord(time.Time{}, slog.LevelInfo, "", 0)
	record.Add("probe", probe)
	_ = slog.NewJSONHandler(probe, nil).Handle(context.Background(), record)
	record.Attrs(func(slog.Attr) bool {
		probe.note(false)
		return true
	})
	return probe
}

// A slogProbe is a value to log, and the writer of that log.
type slogProbe map[string]bool

func (p slogProbe) note(formatting bool) {
	eachCaller(func(name string) { p[name] = formatting })
}

func (p slogProbe) Error() string {
	p.note(true)
	return ""
}

func (p slogProbe) Write(line []byte) (int, error) {
	p.note(false)
	return len(line), nil
}

func eachCaller(visit func(name string)) {
	var callers [64]uintptr
	for skip, count := 2, len(callers); count == len(callers); skip += count {
		count = runtime.Callers(skip, callers[:])
		for _, caller := range callers[:count] {
			visit(runtime.FuncForPC(caller - 1).Name())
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
