package consumer

import (
	"fmt"
	"strings"
	"testing"

	"example.com/consumer/internal/clashes"
	"example.com/consumer/internal/secrets"
	"example.com/consumer/internal/shop"
	"github.com/BurntSushi/toml"
	"go.mongodb.org/mongo-driver/v2/bson"
	"gopkg.in/yaml.v3"
)

func fromYAML[T encodable](text string) string {
	var value T
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return outcome(nil, err)
	}
	return outcome(value.Encode())
}

func survivesYAML[T encodable](t *testing.T, parse func([]byte) (T, error), texts ...string) {
	t.Helper()
	for _, text := range texts {
		expect(t, fromYAML[T](outcome(yaml.Marshal(must(parse([]byte(text)))))), text)
	}
}

func TestYAMLLosesNothing(t *testing.T) {
	survivesYAML(t, shop.ParsePresence,
		`{"counts":{},"items":[],"nullable":null}`,
		`{"counts":{"1":1,"null":2,"true":3},"free":null,"items":[1],"note":null,"nullable":[],"tags":[]}`,
		`{"counts":{},"free":[null,1.5,1e+21,18446744073709551615,"2020-01-01","1","no","<<",{"":"a\nb"}],"items":[],"note":"","nullable":null}`)
	survivesYAML(t, shop.ParseMessage, `{"later":[1],"node_id":"n","sent_at":"2020-01-01T00:00:00.10+00:00","type":"ping","v":"2.0"}`)
	survivesYAML(t, shop.ParseRow, `["a",1,true,0.5]`)
	survivesYAML(t, clashes.ParseChoice, "-1", "18446744073709551615", `"a"`, "[[1,null],[]]")
	survivesYAML(t, clashes.ParseThingJSON, `{"-":"a","a,b":"b","pointer":1,"string":"","type":"","v":false}`)

	expect(t, outcome(yaml.Marshal(shop.NewPing("n").AsMessage())), "node_id: \"n\"\ntype: ping\nv: \"2.1\"\n")
	for _, extra := range []map[string]any{{"<<": map[string]any{"a": 1}}, {"a": []any{"\n#"}}} {
		expect(t, strings.HasPrefix(outcome(yaml.Marshal(shop.Tree{Extra: extra})), "YAML would not read this back"), true)
	}
}

func TestYAMLIsReadAsItWasWritten(t *testing.T) {
	const text = `
base: &base {1.0: one, day: 2020-01-01, at: 2020-01-01T00:00:00.10Z}
merged: {<<: *base, day: ~}
`
	const base = `{"1.0":"one","at":"2020-01-01T00:00:00.10Z","day":`
	expect(t, fromYAML[shop.Tree](text), `{"base":`+base+`"2020-01-01"},"merged":`+base+`null}}`)
	expect(t, fromYAML[shop.Tree]("~: 1"), "a YAML key is null: quote it")
	expect(t, strings.Contains(fromYAML[shop.Tree]("a: {b: 1, b: 2}"), "already defined"), true)
	expect(t, fromYAML[secrets.Token]("t1"), `"t1"`)
}

func TestYAMLIsChecked(t *testing.T) {
	expect(t, fromYAML[shop.Message]("{type: ping, v: '2.0', node_id: ''}"), "validation_error /node_id:minLength")
	expect(t, fromYAML[shop.Tree]("a: .nan"), "validation_error /a:type")
	expect(t, outcome(yaml.Marshal(shop.NewPing(""))), "validation_error /node_id:minLength")
	var shades map[shop.Shade]int
	expect(t, outcome(nil, yaml.Unmarshal([]byte("dim: 1"), &shades)), "validation_error :enum")
}

func TestYAMLInAnotherStruct(t *testing.T) {
	type config struct {
		Absent   shop.Maybe[string]      `yaml:"absent,omitempty"`
		Note     shop.Maybe[string]      `yaml:"note,omitempty"`
		Wide     clashes.ContractInteger `yaml:"wide"`
		Password shop.Secret[string]     `yaml:"password,omitempty"`
	}
	const text = "note: a\nwide: 18446744073709551615\n"
	var read config
	expect(t, yaml.Unmarshal([]byte(text), &read), nil)
	expect(t, outcome(yaml.Marshal(read)), text)

	expect(t, yaml.Unmarshal([]byte("password: pass"), &read), nil)
	expect(t, read.Password.Reveal(), "pass")
	expect(t, strings.Contains(outcome(yaml.Marshal(read)), "Encode"), true)
}

func TestOtherFormatsLoseNothingInSilence(t *testing.T) {
	const text = `{"id":"a","later":"b","type":"ping","version":"1.0"}`
	ping := must(secrets.ParsePing([]byte(text)))
	var viaTOML, viaBSON secrets.Ping
	expect(t, toml.Unmarshal(must(toml.Marshal(ping)), &viaTOML), nil)
	expect(t, bson.Unmarshal(must(bson.Marshal(ping)), &viaBSON), nil)
	expect(t, []secrets.Ping{viaTOML, viaBSON}, []secrets.Ping{ping, ping})

	type row struct {
		Message secrets.Message
		Note    secrets.Maybe[string] `toml:",omitempty"`
		Null    secrets.Maybe[string] `toml:",omitempty"`
		Absent  secrets.Maybe[string] `toml:",omitempty"`
	}
	written := row{Message: ping.AsMessage(), Note: secrets.Some("a"), Null: secrets.Null[string]()}
	var read row
	expect(t, toml.Unmarshal(must(toml.Marshal(written)), &read), nil)
	expect(t, read, written)

	login := secrets.NewLogin("ann", secrets.NewSecret(marker))
	_, err := toml.Marshal(login)
	expect(t, strings.Contains(fmt.Sprint(err), "Encode"), true)
	for _, value := range []any{written.Message, written.Note, login, secrets.NewToken("t")} {
		_, err := bson.Marshal(map[string]any{"value": value})
		expect(t, strings.Contains(fmt.Sprint(err), "Encode"), true)
	}
}
