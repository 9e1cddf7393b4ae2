package contract

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"
)

// writeAny writes a free-form value.
func (t *tape) writeAny(value any) {
	switch v := value.(type) {
	case nil:
		t.writeNull()
	case bool:
		t.writeBoolean(v)
	case string:
		t.writeString(v)
	case int64:
		t.writeSigned(v)
	case int:
		t.writeSigned(int64(v))
	case uint64:
		t.writeUnsigned(v)
	case float64:
		t.writeDouble(v)
	case []any:
		writeList(t, v, writeAny)
	case map[string]any:
		t.writeAnyMap(v)
	case json.Number:
		t.writeLiteral(v)
	default:
		if t.hops++; t.hops > 8*maxDepth {
			t.stop(&wireDepth)
		}
		if t.stopped == nil {
			t.writeReflected(reflect.ValueOf(value))
		}
		t.hops--
	}
}

func (t *tape) writeAnyMap(members map[string]any) {
	if object := t.open('{'); object >= 0 {
		t.nodes[object].isMap = true
		t.writeAnyMembers(object, members)
		t.close(object)
	}
}

// writeAnyMembers is writeMembers without the allocation that a call through a pointer costs.
func (t *tape) writeAnyMembers(object int, members map[string]any, fields ...string) {
	base := len(t.keys)
	for key := range members {
		t.keys = append(t.keys, key)
	}
	for _, key := range t.sortKeys(object, base) {
		if t.startMember(object, key, fields) {
			t.writeAny(members[key])
		}
	}
	t.dropKeys(base)
}

func canonicalOf(value any) (text string, ok bool) {
	t := newTape()
	defer t.release()
	if t.writeAny(value); t.finish() != nil {
		return "", false
	}
	return string(t.output()), true
}

// unmarshalExactly is json.Unmarshal, except that a free-form number is a json.Number and so keeps its digits.
func unmarshalExactly(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(target)
}

func (t *tape) writeLiteral(literal json.Number) {
	parsed := newTape()
	if parsed.scan([]byte(literal)) == nil && parsed.root().isNumber() {
		t.writeNumber(parsed.root())
	} else {
		t.writeFlaw()
	}
	parsed.release()
}

// generated is a pointer to one of this package's types.
type generated interface{ write(*tape) }

var (
	generatedType = reflect.TypeOf((*generated)(nil)).Elem()
	ownPackage    = reflect.TypeOf(node{}).PkgPath()
)

func (t *tape) writeReflected(v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			t.writeFlaw()
		} else {
			t.writeAny(v.Elem().Interface())
		}
		return
	}
	if v.Type().PkgPath() == ownPackage && reflect.PointerTo(v.Type()).Implements(generatedType) {
		addressable := reflect.New(v.Type())
		addressable.Elem().Set(v)
		addressable.Interface().(generated).write(t)
		return
	}
	switch v.Interface().(type) {
	case json.Marshaler, encoding.TextMarshaler:
		// Its JSON form is not its Go form, and guessing would change the data.
		t.writeFlaw()
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		t.writeBoolean(v.Bool())
	case kind == reflect.String:
		t.writeString(v.String())
	case v.CanInt():
		t.writeSigned(v.Int())
	case v.CanUint():
		t.writeUnsigned(v.Uint())
	case v.CanFloat():
		// A float32 of 0.1 means 0.1.
		value, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'e', -1, v.Type().Bits()), 64)
		t.writeDouble(value)
	case kind == reflect.Slice || kind == reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = v.Index(i).Interface()
		}
		t.writeAny(items)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		members := make(map[string]any, v.Len())
		for entries := v.MapRange(); entries.Next(); {
			members[entries.Key().String()] = entries.Value().Interface()
		}
		t.writeAny(members)
	default:
		t.writeFlaw()
	}
}
