package contract

import "bytes"

// An entry is how a whole document is judged as one type. Only accept is always there.
type entry struct {
	accept check
	// Spends the steps that the other checks could take.
	meter check
	// Turns wide integers into doubles where the type holds doubles.
	round check
	// Refuses the decimal numbers that were rounded as they were read.
	digits check
	weight *weight
	// Explain a refusal. Without any, accept explains it.
	stages []stage
}

// anyJSON accepts every document.
var anyJSON = entry{accept: func(*tape, *node) bool { return true }}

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
	t.notesRounding = e.digits != nil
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
		} else if err = e.weigh(t, len(output)); err == nil {
			text = bytes.Clone(output)
		}
	}
	t.release()
	return text, err
}

// build judges a tape that was scanned, and reads it.
func (e *entry) build(t *tape, read reader) error {
	if err := e.weigh(t, len(t.text)-len(padding)); err != nil {
		return err
	}
	if err := e.judge(t); err != nil {
		return err
	}
	if t.hasRounded {
		if err := t.runStages([]stage{{"validation_error", e.digits}}); err != nil {
			return err
		}
	}
	read(t, t.root())
	return nil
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
	if err := e.afford(t); err != nil {
		return err
	}
	return t.runStages([]stage{{"validation_error", e.reportFlaws}})
}

// reportFlaws runs the checks only for their seals, which keep the keys of a sensitive map out of the paths.
func (e *entry) reportFlaws(t *tape, root *node) bool {
	t.muted = true
	for _, s := range e.explanation() {
		s.check(t, root)
	}
	t.muted = false
	// The checks don't enter a branch of a union that a flaw has spoilt, but the writer knows what it held.
	for _, index := range t.sensitive {
		for i := index; i < t.nodes[index].end; i++ {
			if t.nodes[i].isMap {
				t.seal(&t.nodes[i])
			}
		}
	}
	for _, f := range t.flaws {
		t.record(f.node, *f.issue)
	}
	return true
}

func (e *entry) judge(t *tape) error {
	if err := e.afford(t); err != nil {
		return err
	}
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

func (t *tape) runStages(stages []stage) error {
	for _, s := range stages {
		t.run(s.check)
		if err := t.refusal(s); err != nil {
			return err
		}
	}
	return nil
}
