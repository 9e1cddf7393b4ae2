package consumer

import (
	"fmt"
	"testing"

	"example.com/consumer/internal/shop"
	"example.com/consumer/internal/tables"
	"example.com/consumer/internal/versions"
)

func TestEachDocumentIsJudgedUnderItsOwnVersion(t *testing.T) {
	const tooNew = "validation_error /notes/0/author:x-since"
	for _, c := range []struct{ outer, inner, refusal string }{
		{"1.1", "1.1", ""},
		{"1.1", "", ""},
		{"1.1", "1.0", tooNew},
		{"1.0", "", tooNew},
		{"1.0", "1.1", "validation_error /notes/0/author:x-since /notes/0/v:x-since"},
		{"1.1", "0.9", "validation_error /notes/0/v:enum"},
	} {
		note, version := versions.Note{Author: shop.Ptr("ann")}, ""
		if c.inner != "" {
			note.V, version = &c.inner, `,"v":"`+c.inner+`"`
		}
		text := `{"notes":[{"author":"ann","type":"note"` + version + `}],"type":"folder","v":"` + c.outer + `"}`
		want := c.refusal
		if want == "" {
			want = text
		}
		expect(t, reencoded(versions.ParseDocument([]byte(text))), want)
		expect(t, outcome(versions.Folder{V: &c.outer, Notes: []versions.Note{note}}.AsDocument().Encode()), want)
	}
}

func TestAnObjectFindsItsBranch(t *testing.T) {
	for _, c := range []struct {
		text      string
		one, some any
	}{
		{`{"name":"a"}`, &tables.Named{}, &tables.Named{}},
		{`{"count":1}`, &tables.Counted{}, &tables.Counted{}},
		{`{"count":0}`, &tables.Loose{}, &tables.Loose{}},
		{`{"count":1,"name":"A"}`, &tables.Counted{}, &tables.Counted{}},
		{`{"count":1,"name":"a"}`, nil, &tables.Counted{}},
		{`{"name":"a","next":{"count":1,"name":"a"}}`, nil, nil},
		{`{"name":"A"}`, nil, nil},
	} {
		one, err := tables.ParseOneBranch([]byte(c.text))
		expect(t, fmt.Sprintf("%T %t", one.Value, err == nil), fmt.Sprintf("%T %t", c.one, c.one != nil))
		some, err := tables.ParseSomeBranch([]byte(c.text))
		expect(t, fmt.Sprintf("%T %t", some.Value, err == nil), fmt.Sprintf("%T %t", c.some, c.some != nil))
	}
}

func TestAVariantMayBeValidAsAnother(t *testing.T) {
	value := tables.Named{Name: "A", Extra: map[string]any{"count": 1}}
	expect(t, outcome(value.AsSomeBranch().Encode()), `{"count":1,"name":"A"}`)
	value.Name = "a"
	expect(t, outcome(value.AsOneBranch().Encode()), "validation_error :oneOf")
}

func TestTestsInsideTestsRunAsAValueIsWritten(t *testing.T) {
	inner := tables.Ruled{Least: 1, Words: []tables.Word{"a"}}
	value := tables.Ruled{Inner: []tables.Ruled{inner}}
	expect(t, outcome(value.Encode()), `{"inner":[{"least":1,"words":["a"]}],"least":0,"words":[]}`)
	for want, words := range map[string][]tables.Word{
		"/inner/0:rule:enough":       nil,
		"/inner/0/words:uniqueItems": {"a", "a"},
		"/inner/0/words/0:pattern":   {"\n"},
	} {
		value.Inner[0].Words = words
		expect(t, outcome(value.Encode()), "validation_error "+want)
	}
}

func TestEachMemberGoesToItsFieldOrToExtra(t *testing.T) {
	const text = `{"a":1,"only":[{"count":1,"z":2}],"sixteen_bytes_of_a":"a","sixteen_bytes_of_b":2,"sixteen_bytes_of_c":3}`
	value, err := tables.ParseLongKeys([]byte(text))
	expect(t, reencoded(value, err), text)
	expect(t, value.Extra, map[string]any{"a": int64(1), "sixteen_bytes_of_c": int64(3)})
	expect(t, reencoded(tables.ParseLongKeys([]byte(`{"sixteen_bytes_of_b":0}`))), "validation_error /sixteen_bytes_of_b:minimum")
}

func TestAShortlistOfOneIsCheckedAsItIsRead(t *testing.T) {
	const text = `{"next":{"next":{"op":"b","word":"w"},"op":"a"},"op":"a"}`
	value, err := tables.ParseShortlisted([]byte(text))
	expect(t, reencoded(value, err), text)
	_, err = tables.ParseShortlisted([]byte(`{"next":{"op":"b","word":"W"},"op":"a"}`))
	expect(t, err != nil, true)
	_, err = tables.ShortlistedB{Word: shop.Ptr[tables.Word]("W")}.AsShortlisted().Encode()
	expect(t, err != nil, true)
}
