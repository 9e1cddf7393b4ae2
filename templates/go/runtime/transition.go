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
		t.context = arguments.any(arguments.root())
	}
	t.to = freeForm(to)
	if err := t.runStages([]stage{{"transition_refused", l.refuse}}); err != nil {
		return err
	}
	if err := t.rewrite("transition_refused", l.effects, true); err != nil {
		return err
	}
	return l.value.build(t, read)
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
