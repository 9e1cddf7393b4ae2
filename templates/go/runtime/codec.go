package contract

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// A codec reads and writes one Go type. It is worked out once, by reflection, and then reaches values
// through pointers and the offsets of fields. Each pointer is cast only to the type that the codec
// found there, or to one that is laid out alike.
type codec struct {
	op operation
	// The kinds of JSON value that it takes.
	kinds kinds
	// A member or item that has no place is refused, and so is an object without so many required members.
	isStrict bool
	required int
	// That of typ, or for a union that of its Value.
	kind reflect.Kind
	// Of an item, a member, or what a pointer or wrapper holds. For a union with branches, the same unbound.
	inner *codec
	// A record's fields in canonical order, or a tuple's.
	fields []field
	// For each short hash, the position of the field that is likely to have that key.
	guesses *[256]uint8
	// Extra or Rest.
	rest       *field
	masksExtra bool
	typ        reflect.Type
	size       uintptr
	// Those of the fields, side by side, since most fields of a wide record are absent.
	presences []presence
	// The keys of the fields, the tags of the choices, or the strings that are listed.
	keys keyTable
	// What binding can't hand down: a test of the value's node, and the check that says how to go on
	// in a record's cases or version, or in a union's branches.
	passes test
	must   *check
	// A record may have cases, or be one of them.
	cases   *cases
	settled settledTag
	// Tells typ from all other types.
	number int
	// Where a Maybe keeps its state.
	stateAt uintptr
	// A union's form and choices, and for each of its keys the position of the choice that has that tag.
	form    *form
	choices []choice
	byTag   []int
	// The position for each kind of value, if that decides it.
	byKind []int
	// The slice type of a map's values, and anyType or stringType if the map is the usual one of those.
	values, usual reflect.Type
	// A fixed member's value, and the same if it is a string.
	constant   any
	text       string
	conversion *conversion
}

type operation uint8

const (
	asRecord operation = iota
	asString
	asBoolean
	asInt64
	asDouble
	asSizedInteger // any other of Go's integers
	asWideInteger
	asNull
	asFreeForm
	asFixed
	asJSONText
	asList
	asMap
	asTuple
	asUnion
	asPointer // nil is not JSON
	asNullable
	asMaybe
	asHolder // a struct of one field
	asMasked
	asConverted
	asListed // one of some strings
	asChecked
	asCheckedLast // read before it is tested
	asCases
	asVersioned
)

const anyKind = ^kinds(0)

// kindsOf gives the kinds that an operation can read.
func kindsOf(op operation) kinds {
	switch op {
	case asString:
		return aString
	case asBoolean:
		return aBoolean
	case asInt64, asSizedInteger, asWideInteger:
		return anExact
	case asDouble:
		return aNumber
	case asNull:
		return aNull
	case asRecord, asMap:
		return anObject
	case asList, asTuple:
		return anArray
	}
	return anyKind
}

type field struct {
	short  shortKey
	offset uintptr
	// Its codec, taken apart for a record to read it in few steps: a pointer, then a test, and then the leaf.
	isPointer bool
	kinds     kinds
	op        operation
	passes    test
	// 1 if a check requires it.
	demanded    int
	leaf, codec *codec
	presence    presence
	// The key, and the same as JSON with its colon.
	key    string
	quoted []byte
}

func (f *field) setCodec(c *codec) {
	if f.codec, f.isPointer = c, c.op == asPointer; f.isPointer {
		c = c.inner
	}
	if f.passes = nil; c.op == asChecked {
		c, f.passes = c.inner, c.passes
	}
	// The codec of a recursive type may still be zero. It has no test here, and will ask the kind itself.
	if f.leaf, f.op, f.kinds = c, c.op, c.kinds; c.typ == nil {
		f.kinds = anyKind
	}
}

// A presence tells whether a field is absent: by a nil of its kind at an offset, or by the state of a Maybe there.
// The kind is Invalid if the field is required.
type presence struct {
	offset uintptr
	kind   reflect.Kind
}

type choice struct {
	*variant
	codec *codec
	// The type of the union's Value: that of the codec, or a pointer to it.
	held reflect.Type
	// Once bound: the branch of the union's check that is the variant's own, and the codec bound to that alone.
	branch *check
	alone  *codec
}

type maybeState uint8

const (
	maybeAbsent maybeState = iota
	maybeNull
	maybeValue
)

// isNil takes a pointer to a pointer, a slice or a map.
func isNil(of reflect.Kind, at address) bool {
	switch of {
	case reflect.Pointer:
		return *(*address)(at) == nil
	case reflect.Slice:
		return *(*[]struct{})(at) == nil
	}
	return *(*map[string]any)(at) == nil
}

func (c *codec) stateOf(maybe address) *maybeState {
	return (*maybeState)(unsafe.Add(maybe, c.stateAt))
}

var (
	stringType, anyType = typeOf[string](), typeOf[any]()
	ownPackage          = typeOf[node]().PkgPath()
	freeFormCodec       = wrapped(asFreeForm, anyType, nil)
	preparing           sync.Mutex
)

// prepare makes the codecs of the form's type and of all that it can hold. Since types can hold each other,
// none is published before all are whole.
func (f *form) prepare(typ reflect.Type) *codec {
	preparing.Lock()
	defer preparing.Unlock()
	made := map[*form]*codec{}
	made[f] = place{made: made, form: &form{}}.codecOf(typ)
	for each, c := range made {
		each.codec.Store(c)
	}
	return made[f]
}

// A place is where a value lies within a named type.
type place struct {
	made map[*form]*codec
	form *form
	name string
	// For the type of the user's that lies here, or inside what does.
	mapping *conversion
}

func (p place) field(name string) place {
	p.name, p.mapping = name, nil
	if i := slices.IndexFunc(p.form.mapped, func(m mappedField) bool { return m.field == name }); i >= 0 {
		p.mapping = *p.form.mapped[i].by
	}
	return p
}

func (p place) inside() place {
	p.name += "[]"
	return p
}

func wrapped(op operation, typ reflect.Type, inner *codec) *codec {
	if _, ok := typeNumbers[typ]; !ok {
		typeNumbers[typ] = len(typeNumbers)
	}
	return &codec{op: op, kinds: kindsOf(op), number: typeNumbers[typ], typ: typ, size: typ.Size(), kind: typ.Kind(), inner: inner}
}

type codecKey struct {
	op    operation
	typ   reflect.Type
	inner *codec
}

// These are guarded by preparing.
var (
	commonCodecs = map[codecKey]*codec{}
	typeNumbers  = map[reflect.Type]int{}
)

// common is wrapped, with one codec for all the places that are alike. That spares much binding.
func common(op operation, typ reflect.Type, inner *codec) *codec {
	c := commonCodecs[codecKey{op, typ, inner}]
	if c == nil {
		c = wrapped(op, typ, inner)
		commonCodecs[codecKey{op, typ, inner}] = c
		if op == asMap {
			c.withEntries()
		} else if op == asMaybe {
			c.stateAt = typ.Field(1).Offset
		}
	}
	return c
}

func (c *codec) withEntries() *codec {
	value := c.typ.Elem()
	if (value == anyType || value == stringType) && c.inner.inner == nil && c.typ.Key() == stringType {
		c.usual = value
	} else {
		c.values = reflect.SliceOf(value)
	}
	return c
}

func maskedIf(isMasked bool, typ reflect.Type, c *codec) *codec {
	if isMasked {
		return wrapped(asMasked, typ, c)
	}
	return c
}

func (p place) nullableCodecOf(typ reflect.Type) *codec {
	if slices.Contains(p.form.nullable, p.name) {
		return common(asNullable, typ, p.codecOf(typ))
	}
	return p.codecOf(typ)
}

func (p place) codecOf(typ reflect.Type) *codec {
	if mapping := p.mapping; mapping != nil && typ == mapping.held {
		p.mapping = mapping.through
		return p.convertedCodec(mapping)
	}
	if typ.PkgPath() != ownPackage {
		return p.plainCodec(typ)
	}
	switch v := reflect.Zero(reflect.PointerTo(typ)).Interface().(type) {
	case generated:
		return p.namedCodec(typ, v.form())
	case interface{ conversion() *conversion }:
		return p.convertedCodec(v.conversion())
	}
	return common(asMaybe, typ, p.codecOf(typ.Field(0).Type))
}

func (p place) convertedCodec(by *conversion) *codec {
	c := wrapped(asConverted, by.held, p.codecOf(by.json))
	c.conversion = by
	return maskedIf(by.isMasked, by.held, c)
}

var operationsByKind = map[reflect.Kind]operation{
	reflect.String: asString, reflect.Bool: asBoolean, reflect.Int64: asInt64, reflect.Float64: asDouble,
	reflect.Interface: asFreeForm, reflect.Struct: asNull,
}

func (p place) plainCodec(typ reflect.Type) *codec {
	switch typ.Kind() {
	case reflect.Pointer:
		return common(asPointer, typ, p.codecOf(typ.Elem()))
	case reflect.Slice:
		return common(asList, typ, p.inside().nullableCodecOf(typ.Elem()))
	case reflect.Map:
		return common(asMap, typ, p.inside().nullableCodecOf(typ.Elem()))
	}
	if op, ok := operationsByKind[typ.Kind()]; ok {
		return common(op, typ, nil)
	}
	return common(asSizedInteger, typ, nil)
}

func (p place) namedCodec(typ reflect.Type, f *form) *codec {
	if c := f.codec.Load(); c != nil {
		return c
	}
	if c := p.made[f]; c != nil {
		return c
	}
	c := new(codec)
	p.made[f] = c
	*c = *place{made: p.made, form: f}.definedCodec(typ, f.fixed)
	return c
}

func (p place) definedCodec(typ reflect.Type, constants []fixed) *codec {
	c := wrapped(p.form.as, typ, nil)
	switch {
	case p.form.variants != nil:
		p.addChoices(c)
	case c.op == asHolder:
		c.inner = p.field(typ.Field(0).Name).nullableCodecOf(typ.Field(0).Type)
	case c.op == asTuple || c.op == asRecord && typ.Kind() == reflect.Struct:
		p.addFields(c, constants)
	case c.op == asRecord:
		c = p.field("").plainCodec(typ)
	}
	return maskedIf(p.form.isMasked, typ, c)
}

func (p place) addFields(c *codec, constants []fixed) {
	for i := 0; i < c.typ.NumField(); i++ {
		declared := c.typ.Field(i)
		own := field{offset: declared.Offset, codec: p.field(declared.Name).nullableCodecOf(declared.Type)}
		if c.op == asRecord && declared.Name == "Extra" || c.op == asTuple && declared.Name == "Rest" {
			c.rest, c.masksExtra = &own, p.form.masksExtra
			continue
		}
		key, _, isOptional := strings.Cut(declared.Tag.Get("json"), ",")
		if i := slices.IndexFunc(p.form.keys, func(k fieldKey) bool { return k.field == declared.Name }); i >= 0 {
			key = p.form.keys[i].key
		}
		if isOptional || slices.Contains(p.form.optional, declared.Name) {
			own.presence = presence{own.offset + own.codec.stateAt, declared.Type.Kind()}
		}
		c.fields = append(c.fields, p.keyed(own, key, declared.Type))
	}
	if c.op == asRecord {
		p.addKeys(c, constants)
	}
	for _, own := range c.fields {
		c.presences = append(c.presences, own.presence)
	}
}

func (p place) addKeys(c *codec, constants []fixed) {
	for _, constant := range constants {
		own := wrapped(asFixed, anyType, nil)
		if own.constant = constant.value; reflect.TypeOf(own.constant) == stringType {
			own.kinds, own.text = aString, own.constant.(string)
		}
		c.fields = append(c.fields, p.keyed(field{codec: own}, constant.key, anyType))
	}
	sortBy(c.fields, func(a, b field) int { return compareKeys(a.key, b.key) })
	keys := make([]string, len(c.fields))
	c.guesses = new([256]uint8)
	for i, own := range c.fields {
		keys[i], c.guesses[shortHash(own.short.words[0], uint32(len(own.key)))] = own.key, uint8(i)
	}
	c.keys = newKeyTable(keys)
}

func (p place) keyed(own field, key string, typ reflect.Type) field {
	own.key, own.short, own.quoted = key, shortKeyOf(key), append(appendQuoted(nil, key), ':')
	own.setCodec(maskedIf(slices.Contains(p.form.sensitive, key), typ, own.codec))
	return own
}

func (p place) addChoices(c *codec) {
	c.op, c.kinds, c.kind, c.form = asUnion, anyKind, reflect.Interface, p.form
	var tags []string
	for i := range p.form.variants {
		v := &p.form.variants[i]
		held := reflect.TypeOf(v.of)
		own := choice{variant: v, codec: p.field("").codecOf(held.Elem()), held: held}
		if v.mark != nil {
			record := v.of.(generated).form()
			own.codec = place{made: p.made, form: record}.definedCodec(held.Elem(), append([]fixed{*v.mark}, record.fixed...))
		}
		if v.box != nil {
			own.held = held.Elem()
		}
		c.choices = append(c.choices, own)
		for _, tag := range v.tags {
			if text, ok := tag.(string); ok {
				tags, c.byTag = append(tags, text), append(c.byTag, i)
			}
		}
	}
	c.keys = newKeyTable(tags)
	for k := kindAbsent; k <= kindObject && p.form.byKind != nil; k++ {
		c.byKind = append(c.byKind, slices.IndexFunc(p.form.byKind, func(taken kinds) bool { return taken.has(k) }))
	}
}
