package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func parseAny(data []byte) (value any, err error) {
	err = anyJSON.parse(data, &value)
	return value, err
}

func encodeAny(value any) (string, error) {
	text, err := anyJSON.encode(&value)
	return string(text), err
}

// summary is the code of an error, then the path and keyword of each issue.
func summary(err error) string {
	var refusal *ContractError
	if !errors.As(err, &refusal) {
		return fmt.Sprint(err)
	}
	text := refusal.Code
	for _, found := range refusal.Issues {
		text += " " + found.Path + ":" + found.Keyword
	}
	return text
}

func roundTrip(text string) string {
	value, err := parseAny([]byte(text))
	if err != nil {
		return summary(err)
	}
	encoded, err := encodeAny(value)
	if err != nil {
		return summary(err)
	}
	return encoded
}

func nested(depth int, inner string) string {
	return strings.Repeat("[", depth) + inner + strings.Repeat("]", depth)
}

func TestWireRules(t *testing.T) {
	const malformed, deep = "invalid_json :json", "limit_exceeded :maxDepth"
	zeros := strings.Repeat("0", 200000)
	for _, c := range [][2]string{
		{"\xef\xbb\xbf \t\r\n[ ]", "[]"},
		{"\xef\xbb\xbf\xef\xbb\xbf1", malformed},
		{` { "a" : [ true , { } , false ] , "b" : null } `, `{"a":[true,{},false],"b":null}`},
		{"", malformed},
		{"]", malformed},
		{"[1]]", malformed},
		{"1,2", malformed},
		{"[tru]", malformed},
		{"1\x00", malformed},
		{"1 2", malformed},
		{"[1,]", malformed},
		{`{"a":1,}`, malformed},
		{`{"a":1]`, malformed},
		{`"\ud83d"`, malformed},
		{`"\ude00\ud83d"`, malformed},
		{`"\u12`, malformed},
		{"\"\xed\xa0\x80\"", malformed},
		{"\"a\nb\"", malformed},
		{`"\ud83d\ude00\u00E9\/\u001f\b\u007f\ufffd"`, "\"😀é/\\u001f\\b\x7f\ufffd\""},
		{"[-0,-0.0,1.0,1e2,1.50,0.000001,1e-7,1e21,1e-400]", "[0,0,1,100,1.5,0.000001,1e-7,1e+21,0]"},
		{"[-9223372036854775808,18446744073709551615]", "[-9223372036854775808,18446744073709551615]"},
		{"[-9223372036854775809,18446744073709551616]", "[-9223372036854776000,18446744073709552000]"},
		{"9007199254740993.0", "9007199254740992"},
		{"1e309", malformed},
		{"1" + zeros + "e-200000", "1"},
		{"-0." + zeros + "25e200001", "-2.5"},
		{"0." + zeros, "0"},
		{"1" + zeros, malformed},
		{`{"a":{"x":[1]},"b":2,"\u0061":[{"y":1,"y":2}]}`, `{"a":[{"y":2}],"b":2}`},
		{`{"a":1e999,"a":1}`, malformed},
		{`{"\ufb33":1,"\ud83d\ude00":2,"z":3}`, "{\"z\":3,\"😀\":2,\"\ufb33\":1}"},
		{nested(127, ""), nested(127, "")},
		{nested(128, ""), deep},
		{nested(128, "x"), deep},
		{nested(128, "\xff"), malformed},
		{"[x" + nested(128, ""), malformed},
		{strings.Repeat("\xff", maxBytes+1), "limit_exceeded :maxBytes"},
	} {
		if got := roundTrip(c[0]); got != c[1] {
			t.Errorf("%.60q gave %.60q, want %.60q", c[0], got, c[1])
		}
	}
}

func TestLastDuplicateWinsAtAnySize(t *testing.T) {
	for size := 1; size < 3*fewEntries; size++ {
		var members []string
		for i := 0; i < 2*size; i++ {
			members = append(members, fmt.Sprintf(`"a long common prefix %d":[%d]`, i%size, i))
		}
		all, last := "{"+strings.Join(members, ",")+"}", "{"+strings.Join(members[size:], ",")+"}"
		onTape(t, all, func(tp *tape) {
			if got := string(tp.canonical(tp.root())); got != roundTrip(last) || tp.root().size() != size {
				t.Fatalf("%d keys gave %s", size, got)
			}
		})
	}
}

func TestADuplicateIsFoundAfterAnyNumberOfObjects(t *testing.T) {
	for count := 0; count < 600; count++ {
		before := strings.Repeat(`{"a":{"a":1},"b":2},`, count)
		if got := roundTrip("[" + before + `{"a":1,"c":{"a":2},"a":3}]`); got != "["+before+`{"a":3,"c":{"a":2}}]` {
			t.Fatalf("after %d objects came %s", count, got[len(before):])
		}
	}
}

func TestStringsOfEverySizeShareChunks(t *testing.T) {
	var want, got []any
	for size := 0; size < shortString+tinyString; size++ {
		for _, text := range []string{strings.Repeat("x", size), strings.Repeat("y", size%(tinyString+2))} {
			value, _ := parseAny([]byte(`"` + text + `"`))
			want, got = append(want, text), append(got, value)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("a string was changed by a later one")
	}
}

func onTape(t *testing.T, text string, use func(*tape)) {
	t.Helper()
	tp := newTape()
	defer tp.release()
	if err := tp.scan([]byte(text)); err != nil {
		t.Fatal(err)
	}
	use(tp)
}

func TestValuesOutliveTheInput(t *testing.T) {
	long := strings.Repeat("x", 3*chunkSize)
	data := []byte(`{"key":["a\nb","` + long + `","","end"]}`)
	before := bytes.Clone(data)
	value, _ := parseAny(data)
	if !bytes.Equal(data, before) {
		t.Error("parsing changed its input")
	}
	clear(data)
	roundTrip(`"` + strings.Repeat("y", 4*chunkSize) + `"`)
	if want := map[string]any{"key": []any{"a\nb", long, "", "end"}}; !reflect.DeepEqual(value, want) {
		t.Errorf("got %.80v", value)
	}
}

var seeds = []string{
	`{"name":"caf\u00e9 \"x\"\n","tags":["a","é😀","\ud83d\ude00"],"n":-12.5e-3,"ok":true,"no":false,"name":null}`,
	`[0,-0,10,1.25,123456789012345.678,18446744073709551615,1E+2,{"":{}},[[]]]`,
}

// agreesWithEncodingJSON allows for what that package lets through: bad UTF-8 and lone surrogates.
func agreesWithEncodingJSON(t *testing.T, data []byte) {
	var want, got any
	wantErr := json.Unmarshal(bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), &want)
	value, err := parseAny(data)
	if err != nil {
		if wantErr == nil && utf8.Valid(data) && !strings.Contains(err.Error(), "surrogate") && summary(err) != "limit_exceeded :maxDepth" {
			t.Fatalf("refused %q: %v", data, err)
		}
		return
	}
	encoded, err := encodeAny(value)
	if wantErr != nil || err != nil || json.Unmarshal([]byte(encoded), &got) != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q gave %q (%v, %v)", data, encoded, err, wantErr)
	}
	if again := roundTrip(encoded); again != encoded {
		t.Fatalf("%q encodes to %q", encoded, again)
	}
}

func TestMutatedText(t *testing.T) {
	const alphabet = "\"\\{}[],:-+.eE019 \n\x00\x1f!#utdD\x80\xc3"
	random := rand.New(rand.NewSource(1))
	for round := 0; round < 40000; round++ {
		data := []byte(seeds[round%len(seeds)])
		for edits := 1 + random.Intn(3); edits > 0 && len(data) > 0; edits-- {
			switch at := random.Intn(len(data)); random.Intn(8) {
			case 0:
				data = data[:at]
			case 1, 2, 3:
				data = append(data[:at], data[at+1:]...)
			default:
				data[at] = alphabet[random.Intn(len(alphabet))]
			}
		}
		agreesWithEncodingJSON(t, data)
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(agreesWithEncodingJSON)
}
