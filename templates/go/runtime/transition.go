package contract

type lifecycle struct {
	value *entry
	// It is nil if transitions take no context.
	context         *entry
	refuse, effects check
}

func (l *lifecycle) transition(value writer, to any, context writer, read reader) error {
	t := newTape()
	defer t.release()
	if err := l.value.take(t, value); err != nil {
		return err
	}
	if l.context != nil {
		arguments := newTape()
		defer arguments.release()
		if err := l.context.take(arguments, context); err != nil {
			return err
		}
		t.context = t.celValue(t.adopt(arguments))
	}
	t.to = freeForm(to)
	if err := t.runMetered(stage{"transition_refused", l.refuse}); err != nil {
		return err
	}
	if err := l.value.rewrite(t, "transition_refused", l.effects, true); err != nil {
		return err
	}
	return l.value.build(t, read)
}

// adopt copies the document of another tape to the end of this one, where rules can read it too.
func (t *tape) adopt(other *tape) *node {
	nodeBase, textBase := len(t.nodes), len(t.text)
	t.text = append(t.text, other.text...)
	for _, n := range other.nodes {
		n.end, n.keyAt = n.end+uint32(nodeBase), n.keyAt+uint32(textBase)
		if n.isString() {
			n.bits += pair(textBase, 0)
		} else if n.kind >= kindArray {
			n.bits += pair(nodeBase, 0)
		}
		t.nodes = append(t.nodes, n)
	}
	return &t.nodes[nodeBase]
}

// freeForm gives a value of a generated type as rules see it. What JSON can't hold is null.
func freeForm(value any) any {
	t := newTape()
	defer t.release()
	if t.writeAny(value); t.finish() != nil {
		return nil
	}
	return t.any(t.root())
}
