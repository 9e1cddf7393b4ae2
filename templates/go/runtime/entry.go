package contract

import "reflect"

// The functions and methods of the generated types are thousands of calls of these few, so none is inlined.
// Each takes a pointer to a value of the form's type.

// anyJSON accepts every document. Its type is any.
var anyJSON form

//go:noinline
func (f *form) parse(data []byte, into any) error {
	t := newTape()
	t.notesRounding = f.digits != nil
	err := t.scan(data)
	if err == nil {
		err = f.build(t, f.codecOf(into), addressOf(into))
	}
	t.release()
	return err
}

//go:noinline
func unmarshal(data []byte, into generated) error {
	target := reflect.ValueOf(into).Elem()
	parsed := reflect.New(target.Type())
	err := into.form().parse(data, parsed.Interface())
	if err == nil {
		target.Set(parsed.Elem())
	}
	return err
}

// unmarshalText checks a string, such as the key of a map.
func unmarshalText(text []byte, into generated) error {
	return unmarshal(appendQuoted(nil, text), into)
}

//go:noinline
func (f *form) validate(v any) error {
	t := newTape()
	err := f.takeQuickly(t, f.codecOf(v), addressOf(v), forPeer, false)
	t.release()
	return err
}

//go:noinline
func (f *form) encode(v any) ([]byte, error) {
	return f.encodeFor(forPeer, f.codecOf(v), addressOf(v))
}

// marshal is encode for encoding/json, which loggers call too.
//
//go:noinline
func (f *form) marshal(v any) ([]byte, error) {
	return f.encodeFor(forMarshaler, f.codecOf(v), addressOf(v))
}

func (f *form) encodeFor(to audience, c *codec, at address) (text []byte, err error) {
	t := newTape()
	if err = f.takeQuickly(t, c, at, to, true); err == nil {
		if output := t.output(); int64(len(output)) > maxBytes {
			err = limitError(wireSize)
		} else if err = f.weigh(t, len(output)); err == nil {
			text = make([]byte, len(output))
			copy(text, output)
		}
	}
	t.release()
	return text, err
}

// build judges a tape that was scanned, and reads it.
func (f *form) build(t *tape, c *codec, at address) error {
	if err := f.weigh(t, len(t.text)-len(padding)); err != nil {
		return err
	}
	// Costly checks run only after the meter, and numbers may have to be rounded first.
	if f.meter == nil && !t.hasRounded && !(t.hasWide && f.round != nil) {
		if t.read(f.boundCodec(c), at, t.root()) {
			return nil
		}
		c.valueAt(at).SetZero()
	}
	if err := f.judge(t); err != nil {
		return err
	}
	if t.hasRounded {
		if err := t.runStages([]stage{{"validation_error", f.digits}}); err != nil {
			return err
		}
	}
	if t.unheld = t.root(); t.read(c, at, t.root()) {
		return nil
	}
	c.valueAt(at).SetZero()
	unheld, message := t.unheld, wireUnheld.message+t.unheldAs
	failsThere := func(t *tape, _ *node) bool { return !t.fail(unheld, wireUnheld.keyword, message) }
	return t.runStages([]stage{{"validation_error", &check{steps: failsThere}}})
}

// takeQuickly is take, except that it leaves no nodes if the writer can show the value to be valid.
func (f *form) takeQuickly(t *tape, c *codec, at address, to audience, isWeighed bool) error {
	// Costly checks run only after the meter, and that needs the whole tape. So does a free-form stand-in.
	if t.audience = to; f.meter == nil && c != freeFormCodec {
		t.write(f.boundCodec(c), at)
		t.outputSize = len(t.text) - 1
		needsTape := t.hasWide && f.round != nil || isWeighed && mayBeHeavy(t.text)
		if t.stopped == nil && t.flaws == nil && !needsTape {
			return nil
		}
		t.reset()
		t.audience = to
	}
	return f.take(t, c, at)
}

// take fills a tape from a Go value, and judges it.
func (f *form) take(t *tape, c *codec, at address) error {
	if err := t.tapeWhole(c, at); err != nil {
		return err
	}
	if len(t.flaws) == 0 {
		return f.judge(t)
	}
	if err := f.afford(t); err != nil {
		return err
	}
	return t.runStages([]stage{{"validation_error", &check{steps: f.reportFlaws}}})
}

// reportFlaws runs the checks only for their seals, which keep the keys of a sensitive map out of the paths.
func (f *form) reportFlaws(t *tape, root *node) bool {
	t.muted = true
	for _, s := range f.explanation() {
		t.run(s.check, root)
	}
	t.muted = false
	// The checks don't enter a branch of a union that a flaw has spoilt, but the writer knows what it held.
	var done uint32
	for _, index := range t.sensitive {
		for done = max(done, index); done < t.nodes[index].end; done++ {
			if t.nodes[done].isMarked {
				t.seal(&t.nodes[done])
			}
		}
	}
	for _, flaw := range t.flaws {
		t.record(flaw.node, *flaw.issue)
	}
	return true
}

func (f *form) judge(t *tape) error {
	if err := f.afford(t); err != nil {
		return err
	}
	if t.hasWide && f.round != nil {
		t.report(f.round)
		t.forget()
	}
	if t.run(f.accept, t.root()) {
		return nil
	}
	if err := t.runStages(f.explanation()); err != nil {
		return err
	}
	return &ContractError{"validation_error", []ContractIssue{}}
}

func (f *form) explanation() []stage {
	if f.stages != nil {
		return f.stages
	}
	return []stage{{"validation_error", f.accept}}
}

func (t *tape) runStages(stages []stage) error {
	for _, s := range stages {
		t.report(s.check)
		if err := t.refusal(s); err != nil {
			return err
		}
	}
	return nil
}
