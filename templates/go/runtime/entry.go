package contract

import "bytes"

// An entry is how a whole document is judged as one type.
type entry struct {
	accept check
	// Turns wide integers into doubles where the type holds doubles. It may be nil.
	round check
	// Explain a refusal. Without any, accept explains it.
	stages []stage
}

type stage struct {
	code  string
	check check
}

// A reader builds a Go value from a valid node, and a writer puts a Go value on a tape.
type (
	reader func(t *tape, n *node)
	writer func(t *tape)
)

//go:noinline
func (e *entry) parse(data []byte, read reader) error {
	t := newTape()
	err := t.scan(data)
	if err == nil {
		err = e.build(t, read)
	}
	t.release()
	return err
}

//go:noinline
func (e *entry) validate(write writer) error {
	t := newTape()
	err := e.take(t, write)
	t.release()
	return err
}

//go:noinline
func (e *entry) encode(write writer) (text []byte, err error) {
	t := newTape()
	if err = e.take(t, write); err == nil {
		if output := t.output(); int64(len(output)) > maxBytes {
			err = limitError(wireSize)
		} else {
			text = bytes.Clone(output)
		}
	}
	t.release()
	return text, err
}

func (e *entry) build(t *tape, read reader) error {
	err := e.judge(t)
	if err == nil {
		read(t, t.root())
	}
	return err
}

// take fills a tape from a Go value, and judges it.
func (e *entry) take(t *tape, write writer) error {
	write(t)
	if err := t.finish(); err != nil {
		return err
	}
	if len(t.flaws) == 0 {
		return e.judge(t)
	}
	// Only the seals of this run count: they keep the keys of a sensitive map out of the paths.
	for _, s := range e.explanation() {
		t.run(s.check)
	}
	t.failures = t.failures[:0]
	for _, f := range t.flaws {
		t.record(f.node, f.issue)
	}
	return t.refusal("validation_error")
}

func (e *entry) judge(t *tape) error {
	if t.hasWide && e.round != nil {
		t.run(e.round)
		t.forget()
	}
	if e.accept(t, t.root()) {
		return nil
	}
	if err := t.runStages(e.explanation()); err != nil {
		return err
	}
	return &ContractError{"validation_error", []ContractIssue{}}
}

func (e *entry) explanation() []stage {
	if e.stages != nil {
		return e.stages
	}
	return []stage{{"validation_error", e.accept}}
}

// run applies a check to the whole document, reporting.
func (t *tape) run(c check) {
	t.reporting = true
	c(t, t.root())
	t.reporting = false
}

func (t *tape) runStages(stages []stage) error {
	for _, s := range stages {
		t.run(s.check)
		if err := t.refusal(s.code); err != nil {
			return err
		}
	}
	return nil
}
