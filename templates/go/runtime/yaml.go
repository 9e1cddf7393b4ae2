package contract

import (
	"errors"
	"slices"
	"strings"
	"time"
)

// YAML goes through JSON, and so has the same form and the same checks. The methods that call these
// functions are the ones that YAML libraries look for by signature, so none has to be imported.

// toYAML gives JSON as plain Go values.
func toYAML(text []byte, err error) (value any, _ error) {
	if err == nil {
		err = anyJSON.parse(text, &value)
	}
	if err == nil && !fitsYAML(value) {
		return nil, errors.New("YAML would not read this back: it has the key <<, or a text of several lines that starts with white space")
	}
	return value, err
}

// fitsYAML is false for what yaml.v3 writes without the quotes that it needs, and so reads back changed.
func fitsYAML(value any) bool {
	switch v := value.(type) {
	case string:
		return !strings.Contains(v, "\n") || strings.TrimLeft(v, " \t\n\u2028\u2029") == v
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !fitsYAML(item) })
	case map[string]any:
		for key, member := range v {
			if key == "<<" || !fitsYAML(key) || !fitsYAML(member) {
				return false
			}
		}
	}
	return true
}

// fromYAML replaces a value with checked YAML, or leaves it as it is.
func fromYAML(decode func(any) error, into generated) error {
	var document yamlValue
	if err := decode(&document); err != nil {
		return err
	}
	text, err := into.form().encodeFor(forPeer, freeFormCodec, address(&document.value))
	if err != nil {
		return err
	}
	return unmarshal(text, into)
}

// A yamlValue keeps dates and keys as they were written, which decoding into any would not. Nil is null.
type yamlValue struct{ value any }

// A yamlProbe accepts anything, without looking inside it.
type yamlProbe struct{}

func (*yamlProbe) UnmarshalYAML(func(any) error) error { return nil }

func (v *yamlValue) UnmarshalYAML(decode func(any) error) error {
	var text string
	if decode(&text) == nil {
		err := decode(&v.value)
		if _, isDate := v.value.(time.Time); isDate {
			v.value = text
		}
		return err
	}
	if decode(new([]yamlProbe)) == nil {
		var items []*yamlValue
		err := decode(&items)
		plain := make([]any, len(items))
		for i, item := range items {
			plain[i] = item.plain()
		}
		v.value = plain
		return err
	}
	var keys map[any]yamlProbe
	if err := decode(&keys); err != nil {
		return err
	}
	if _, found := keys[nil]; found {
		return errors.New("a YAML key is null: quote it")
	}
	var members map[string]*yamlValue
	err := decode(&members)
	plain := make(map[string]any, len(members))
	for key, member := range members {
		plain[key] = member.plain()
	}
	v.value = plain
	return err
}

func (v *yamlValue) plain() any {
	if v == nil {
		return nil
	}
	return v.value
}
