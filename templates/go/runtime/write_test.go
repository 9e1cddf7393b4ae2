package contract

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"
)

func TestHandBuiltValues(t *testing.T) {
	type label string
	list := []any{nil, nil}
	list[0], list[1] = list, list
	var loop any
	loop = &loop
	const deep = "limit_exceeded :maxDepth"
	for i, c := range []struct {
		value any
		want  string
	}{
		{[]any{int8(-1), uint(2), float32(0.1), label("x"), json.Number("1.50"), pointer(true)}, `[-1,2,0.1,"x",1.5,true]`},
		{map[label][]int{"b": nil, "a\n": {1}}, `{"a\n":[1],"b":[]}`},
		{[]any{ContractInteger{true, 1 << 63}, [1]string{"\""}}, `[-9223372036854775808,["\""]]`},
		{ContractInteger{true, 1<<63 + 1}, "-9223372036854776000"},
		{[]any{math.NaN(), math.Inf(1), "\xff", (*int)(nil)}, "validation_error /0:type /1:type /2:type /3:type"},
		{[]any{struct{}{}, time.Time{}, json.RawMessage("1"), map[int]int{}}, "validation_error /0:type /1:type /2:type /3:type"},
		{map[string]any{"a/\t": map[string]any{"\xff": 1}, "n": json.Number("x")}, "validation_error /a~1\t:type /n:type"},
		{[]any{math.NaN(), list}, deep},
		{loop, deep},
		{strings.Repeat("x", maxBytes-1), "limit_exceeded :maxBytes"},
	} {
		got, err := encodeAny(c.value)
		if err != nil {
			got = summary(err)
		}
		if got != c.want {
			t.Errorf("case %d gave %.80q, want %q", i, got, c.want)
		}
	}
}

func TestEveryByteAtEveryPosition(t *testing.T) {
	for c := 0; c < 128; c++ {
		for at := 0; at < 20; at++ {
			text := strings.Repeat("a", at) + string(rune(c)) + strings.Repeat("é", at%7)
			encoded, _ := encodeAny(text)
			var decoded string
			if err := json.Unmarshal([]byte(encoded), &decoded); err != nil || decoded != text || roundTrip(encoded) != encoded {
				t.Fatalf("%q gave %q", text, encoded)
			}
		}
	}
}
