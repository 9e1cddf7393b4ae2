package contract

import (
	"math"
	"slices"
)

func (t *tape) drop(n *node, path ...string) {
	t.edits = append(t.edits, edit{n.index(), path, gap{}})
}

// An editor applies edits by path and in order, so a later edit can reach into what an earlier one
// put. Its values are free-form, except that an untouched one is still its *node, and an object
// that an edit has reached is an *openObject.
type editor struct {
	*tape
	document any
	places   []standing
}

type standing struct{ parent, position uint32 }

// A gap is a removed item or member. It stays until the end, so that positions hold.
type gap struct{}

// An openObject holds its members in canonical order.
type openObject []openMember

type openMember struct {
	key   []byte
	value any
}

func (o openObject) find(key []byte) (position int, found bool) {
	return slices.BinarySearchFunc(o, key, func(m openMember, key []byte) int { return compareKeys(m.key, key) })
}

func (o *openObject) set(key []byte, value any) {
	if position, found := o.find(key); found {
		(*o)[position].value = value
	} else {
		*o = slices.Insert(*o, position, openMember{key, value})
	}
}

func sortedObject(members openObject) *openObject {
	sortBy(members, func(a, b openMember) int { return compareKeys(a.key, b.key) })
	return &members
}

// edited gives the canonical text of the document with the recorded edits applied.
func (t *tape) edited() []byte {
	e := editor{t, t.root(), make([]standing, len(t.nodes))}
	for i := range t.nodes {
		if n := &t.nodes[i]; n.kind >= kindArray {
			for position, m := uint32(0), t.first(n); m != nil; position, m = position+1, t.next(n, m) {
				e.places[m.index()] = standing{uint32(i), position}
			}
		}
	}
	for _, change := range t.edits {
		e.apply(change)
	}
	t.edits = nil
	return e.appendValue(make([]byte, 0, len(t.text)), e.document)
}

func (e *editor) apply(change edit) {
	switch {
	case len(change.path) > 0:
		e.setBelow(e.reach(change.node), change.path, change.value)
	case change.node == 0:
		e.document = nil
	default:
		e.replace(change.node, func(any) any { return gap{} })
	}
}

// setBelow creates the absent objects on the way to a member, unless that is to be removed.
func (e *editor) setBelow(holder any, path []string, value any) {
	members, isObject := holder.(*openObject)
	if !isObject {
		return
	}
	key := []byte(path[0])
	if len(path) == 1 {
		members.set(key, value)
		return
	}
	var inner any = new(openObject)
	if position, found := members.find(key); found && (*members)[position].value != (gap{}) {
		inner = e.opened((*members)[position].value)
	} else if value == (gap{}) {
		return
	}
	members.set(key, inner)
	e.setBelow(inner, path[1:], value)
}

// reach opens the value that now stands where a node stood, or gives nil.
func (e *editor) reach(index uint32) any {
	if index == 0 {
		e.document = e.opened(e.document)
		return e.document
	}
	return e.replace(index, e.opened)
}

func (e *editor) replace(index uint32, with func(any) any) (value any) {
	at := e.places[index]
	inList := e.nodes[at.parent].isArray()
	switch holder := e.reach(at.parent).(type) {
	case []any:
		if inList && int(at.position) < len(holder) {
			value = with(holder[at.position])
			holder[at.position] = value
		}
	case *openObject:
		if inList {
			break
		}
		if position, found := holder.find(e.key(&e.nodes[index])); found {
			value = with((*holder)[position].value)
			(*holder)[position].value = value
		}
	}
	return value
}

func (t *tape) opened(value any) any {
	switch v := value.(type) {
	case *node:
		if v.isArray() {
			items := make([]any, 0, v.size())
			for m := t.first(v); m != nil; m = t.next(v, m) {
				items = append(items, m)
			}
			return items
		} else if v.isObject() {
			members := make(openObject, 0, v.size())
			for m := t.first(v); m != nil; m = t.next(v, m) {
				members = append(members, openMember{t.key(m), m})
			}
			return sortedObject(members)
		}
	case map[string]any:
		members := make(openObject, 0, len(v))
		for key, member := range v {
			members = append(members, openMember{[]byte(key), member})
		}
		return sortedObject(members)
	}
	return value
}

// appendValue writes the canonical text of an editor's value.
func (t *tape) appendValue(out []byte, value any) []byte {
	switch v := value.(type) {
	case *node:
		return t.appendCanonical(out, v)
	case string:
		return appendQuoted(out, v)
	case []byte:
		return appendQuoted(out, v)
	case []any:
		out = append(out, '[')
		for _, item := range v {
			if item != (gap{}) {
				out = append(t.appendValue(out, item), ',')
			}
		}
		return closeWith(out, ']')
	case map[string]any:
		return t.appendValue(out, t.opened(v))
	case *openObject:
		out = append(out, '{')
		for _, m := range *v {
			if m.value != (gap{}) {
				out = append(appendQuoted(out, m.key), ':')
				out = append(t.appendValue(out, m.value), ',')
			}
		}
		return closeWith(out, '}')
	}
	scalar, _ := scalarNode(value)
	return t.appendCanonical(out, &scalar)
}

// scalarNode gives null, a boolean or a number as a node.
func scalarNode(value any) (n node, ok bool) {
	switch v := value.(type) {
	case nil:
		n.kind = kindNull
	case bool:
		if n.kind = kindBoolean; v {
			n.bits = 1
		}
	case int64:
		n.setSigned(v)
	case uint64:
		n.setExact(false, v)
	case float64:
		// NaN has many forms, and equal values must hash alike.
		if math.IsNaN(v) {
			v = math.NaN()
		}
		n.setDouble(v)
	}
	return n, !n.isAbsent()
}

// runMetered runs a stage that has maxSteps of its own.
func (t *tape) runMetered(s stage) error {
	if err := t.metered(func() { t.report(s.check) }); err != nil {
		return err
	}
	return t.refusal(s)
}

// rewrite runs a check that records edits, where an issue is a refusal with the given code. It then
// scans the edited document onto the tape, which is left alone if nothing changed and more is to come.
func (f *form) rewrite(t *tape, code string, c *check, last bool) error {
	if err := t.runMetered(stage{code, c}); err != nil || len(t.edits) == 0 && !last {
		return err
	}
	text := t.edited()
	t.reset()
	t.notesRounding = f.digits != nil
	return t.scan(text)
}

// take is the form's, for a value that is to be edited.
func (t *tape) take(v generated) error {
	f := v.form()
	return f.take(t, f.codecOf(v), addressOf(v))
}
