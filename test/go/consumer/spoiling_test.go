package consumer

import (
	"encoding/json"
	"math/rand"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A subject parses one type into a new value. subjects_test.go lists them.
type subject func(text []byte) (value reflect.Value, err error)

func subjectOf[T encodable](parse func([]byte) (T, error)) subject {
	return func(text []byte) (reflect.Value, error) {
		value, err := parse(text)
		return reflect.ValueOf(&value).Elem(), err
	}
}

func readSamples(t *testing.T) (samples []struct{ Type, Text string }) {
	data, _ := os.ReadFile("samples.json")
	expect(t, json.Unmarshal(data, &samples), nil)
	return samples
}

// Encode checks a value in another way than Parse checks a text, and verify gives it only valid ones.
func TestWhatIsEncodedCanBeParsed(t *testing.T) {
	samples, random, verdicts := readSamples(t), rand.New(rand.NewSource(1)), map[bool]int{}
	for _, sample := range samples {
		for range 30 {
			value, err := subjects[sample.Type]([]byte(sample.Text))
			expect(t, err, nil)
			spoil(value, random)
			text, err := value.Interface().(encodable).Encode()
			if verdicts[err == nil]++; err != nil {
				continue
			}
			if _, err := subjects[sample.Type](text); err != nil {
				t.Fatalf("%s was encoded as %s: %v", sample.Type, text, err)
			}
		}
	}
	expect(t, min(verdicts[true], verdicts[false]) > len(samples), true)
}

// spoil changes one part of a value, which may well make it invalid.
func spoil(v reflect.Value, random *rand.Rand) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	text := []string{"", "a", "ab", "A", `"`, "é\n", "0.1"}[random.Intn(7)]
	number := []int64{-1, 0, 1, 6, 1 << 60}[random.Intn(5)]
	spoilt := func(old reflect.Value) reflect.Value {
		copied := reflect.New(old.Type()).Elem()
		copied.Set(old)
		spoil(copied, random)
		return copied
	}
	switch kind := v.Kind(); {
	case random.Intn(10) == 0 || strings.HasPrefix(v.Type().Name(), "Secret["):
		v.SetZero()
	case kind == reflect.String:
		v.SetString(text)
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(number)
	case v.CanUint():
		v.SetUint(uint64(number))
	case v.CanFloat():
		v.SetFloat(float64(number) / 4)
	case kind == reflect.Struct && v.NumField() > 0:
		spoil(v.Field(random.Intn(v.NumField())), random)
	case kind == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		spoil(v.Elem(), random)
	case kind == reflect.Interface && v.NumMethod() == 0:
		v.Set(reflect.ValueOf([]any{text, number, []any{text}, map[string]any{text: number}}[random.Intn(4)]))
	case kind == reflect.Interface && !v.IsNil():
		v.Set(spoilt(v.Elem()))
	case kind == reflect.Slice && v.Len() == 0:
		v.Set(reflect.Append(v, spoilt(reflect.Zero(v.Type().Elem()))))
	case kind == reflect.Slice && random.Intn(3) == 0:
		v.Set(reflect.Append(v, v.Index(0)))
	case kind == reflect.Slice:
		spoil(v.Index(random.Intn(v.Len())), random)
	case kind == reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		key, old := reflect.ValueOf(text).Convert(v.Type().Key()), reflect.Zero(v.Type().Elem())
		if keys := v.MapKeys(); len(keys) > 0 && random.Intn(2) == 0 {
			key = slices.MinFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
			old = v.MapIndex(key)
		}
		v.SetMapIndex(key, spoilt(old))
	}
}
