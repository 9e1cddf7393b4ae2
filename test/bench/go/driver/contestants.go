package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A contestant does its untimed preparation for one message.
type contestant func(typeName string, data []byte) task

// A contract is quicktype's struct with a field for each type, and the generated code for those types.
type contract struct {
	tops  any
	types map[string]generated
}

var contracts = map[int]contract{}

// generatedNames are the contestants that are generated code.
var generatedNames = []string{"parse", "invalid", "encode", "unmarshalAdapter", "marshalAdapter"}

type generated map[string]func(data []byte) task

func bind[T interface{ Encode() ([]byte, error) }](parse func([]byte) (T, error)) generated {
	var kept T
	return generated{
		"parse": func(data []byte) task {
			return func() (err error) { kept, err = parse(data); _ = kept; return err }
		},
		"invalid": func(data []byte) task {
			return func() error {
				if _, err := parse(data); err == nil {
					return errors.New("accepted " + string(data))
				}
				return nil
			}
		},
		"encode": func(data []byte) task {
			value := must(parse(data))
			return func() error { _, err := value.Encode(); return err }
		},
		"unmarshalAdapter": func(data []byte) task {
			return func() error { return json.Unmarshal(data, new(T)) }
		},
		"marshalAdapter": func(data []byte) task {
			value := must(parse(data))
			var sent any = &value
			if _, err := json.Marshal(sent); err != nil {
				sent = revealed{value.Encode}
			}
			return func() error { _, err := json.Marshal(sent); return err }
		},
	}
}

// revealed does what Reveal does, which only the contracts with sensitive values have.
type revealed struct{ encode func() ([]byte, error) }

func (r revealed) MarshalJSON() ([]byte, error) { return r.encode() }

// decoders fill quicktype's structs, unchecked.
var decoders = map[string]func([]byte, any) error{"unmarshal": json.Unmarshal}

func structsOf(c contract) map[string]reflect.Type {
	structs := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(c.tops)) {
		structs[field.Tag.Get("json")] = field.Type
	}
	return structs
}

func contestants(work job) map[string]contestant {
	c := contracts[work.Contract]
	structs := structsOf(c)
	all := map[string]contestant{}
	for _, name := range generatedNames {
		all[name] = func(typeName string, data []byte) task { return c.types[typeName][name](data) }
	}
	for name, decode := range decoders {
		all[name] = func(typeName string, data []byte) task {
			target := structs[typeName]
			return func() error { return decode(data, reflect.New(target).Interface()) }
		}
	}
	all["marshal"] = func(typeName string, data []byte) task {
		value := reflect.New(structs[typeName]).Interface()
		if err := json.Unmarshal(data, value); err != nil {
			return func() error { return err }
		}
		return func() error { _, err := json.Marshal(value); return err }
	}
	if withValidator {
		schemas := map[string]*jsonschema.Schema{}
		all["jsonschema"] = func(typeName string, data []byte) task {
			if schemas[typeName] == nil {
				schemas[typeName] = compileSchema(work.Schemas[typeName])
			}
			schema, decode := schemas[typeName], all["unmarshal"](typeName, data)
			return func() error {
				value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
				if err != nil {
					return err
				}
				return errors.Join(schema.Validate(value), decode())
			}
		}
	}
	return all
}

var withValidator bool

func compileSchema(text []byte) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		if linear, err := regexp.Compile(source); err == nil {
			return linear, nil
		}
		engine, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
		return backtracker{engine}, err
	})
	must(0, compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))))
	return must(compiler.Compile("schema.json"))
}

// A backtracker runs the patterns that package regexp refuses.
type backtracker struct{ *regexp2.Regexp }

func (b backtracker) MatchString(text string) bool {
	return must(b.Regexp.MatchString(text))
}
