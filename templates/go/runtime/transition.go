package contract

// transition takes a nil context if the lifecycle has none.
func transition(value generated, to any, context generated, refuse, effects *check, next generated) error {
	f, t := value.form(), newTape()
	defer t.release()
	if err := t.take(value); err != nil {
		return err
	}
	if context != nil {
		arguments := newTape()
		defer arguments.release()
		if err := arguments.take(context); err != nil {
			return err
		}
		t.context = t.celValue(t.adopt(arguments))
	}
	t.to = freeForm(to)
	if err := t.runMetered(stage{"transition_refused", refuse}); err != nil {
		return err
	}
	if err := f.rewrite(t, "transition_refused", effects, true); err != nil {
		return err
	}
	return f.build(t, f.codecOf(next), addressOf(next))
}

// adopt copies the document of another tape to the end of this one, where rules can read it too.
func (t *tape) adopt(other *tape) *node {
	nodeBase, textBase := len(t.nodes), len(t.text)
	t.text = append(append(t.text, other.text...), padding...)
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
	if t.tapeWhole(freeFormCodec, address(&value)) != nil {
		return nil
	}
	return t.any(t.root())
}
