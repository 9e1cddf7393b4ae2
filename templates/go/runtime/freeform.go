package contract

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"
)

var freeFormMap = wrapped(asMap, typeOf[map[string]any](), freeFormCodec).withEntries()

// writeAny writes a free-form value.
func (t *tape) writeAny(value any) {
	switch v := value.(type) {
	case nil:
		t.writeNull(anyKind)
	case bool:
		t.writeBoolean(v)
	case string:
		t.writeString(v)
	case int64:
		t.writeSigned(v, anyKind)
	case int:
		t.writeSigned(int64(v), anyKind)
	case float64:
		t.writeDouble(v, anyKind)
	case []any:
		var list container
		if t.open(&list, '[', false) {
			for _, item := range v {
				t.writeAny(item)
			}
			list.count = len(v)
			t.close(&list, ']')
		}
	case map[string]any:
		if base := len(t.entries); t.stopped == nil {
			stackEntries(t, v, &t.freeForms)
			t.writeMap(freeFormMap, t.sortEntries(base))
		}
	case json.Number:
		t.writeScanned(string(v), aNumber)
	default:
		if t.hops++; t.hops > 8*maxDepth {
			t.stop(&wireDepth)
		}
		if t.stopped == nil {
			t.writeForeign(reflect.ValueOf(value))
		}
		t.hops--
	}
}

// writeScanned writes the value of a JSON text, which must be of one of some kinds.
func (t *tape) writeScanned(text string, allowed kinds) {
	parsed := newTape()
	if parsed.scan([]byte(text)) == nil && allowed.has(parsed.root().kind) {
		t.writeAny(parsed.any(parsed.root()))
	} else {
		t.writeFlaw()
	}
	parsed.release()
}

func (t *tape) writeForeign(v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			t.writeFlaw()
		} else {
			t.writeAny(v.Elem().Interface())
		}
		return
	}
	if v.Type().PkgPath() == ownPackage {
		copied := reflect.New(v.Type())
		copied.Elem().Set(v)
		switch own := copied.Interface().(type) {
		case generated:
			t.write(own.form().codecOf(own), addressOf(own))
			return
		case interface{ revealed() any }:
			if !t.masks() {
				t.writeAny(own.revealed())
			}
			return
		}
	}
	switch v.Interface().(type) {
	case json.Marshaler, encoding.TextMarshaler:
		// Its JSON form is not its Go form, and guessing would change the data.
		t.writeFlaw()
	default:
		t.writeByKind(v)
	}
}

func (t *tape) writeByKind(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		t.writeBoolean(v.Bool())
	case kind == reflect.String:
		t.writeString(v.String())
	case v.CanInt():
		t.writeSigned(v.Int(), anyKind)
	case v.CanUint():
		t.writeExact(exact{false, v.Uint()}, anyKind)
	case v.CanFloat():
		// A float32 of 0.1 means 0.1.
		value, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'e', -1, v.Type().Bits()), 64)
		t.writeDouble(value, anyKind)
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

// unchecked gives the text of a value, in which null stands for what JSON can't hold.
func unchecked(f *form, v any, to audience) (text string, ok bool) {
	t := newTape()
	defer t.release()
	t.audience = to
	if t.write(f.codecOf(v), addressOf(v)); t.stopped != nil {
		return "", false
	}
	return string(t.text[:len(t.text)-1]), true
}

// unmarshalExactly is json.Unmarshal, except that a free-form number is a json.Number and so keeps its digits.
func unmarshalExactly(data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(target)
}
