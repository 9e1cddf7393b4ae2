package contract

type meterState struct {
	isMetered bool
	// The steps that a metered run has left.
	budget int64
}

// overspent is the panic that ends a metered run. It never leaves metered.
type overspent struct{}

func (t *tape) spend(steps int) {
	if t.isMetered {
		if t.budget -= int64(steps); t.budget < 0 {
			panic(overspent{})
		}
	}
}

// metered does work that has maxSteps to spend.
func (t *tape) metered(work func()) (err error) {
	t.forget()
	t.isMetered, t.budget = true, maxSteps
	defer func() {
		t.forget()
		t.isMetered, t.reporting, t.isTrying = false, false, false
		if t.budget < 0 {
			_ = recover()
			err = limitError(wireSteps)
		}
	}()
	work()
	return nil
}

// afford refuses a document on which the meter spends too much.
func (f *form) afford(t *tape) error {
	if f.meter == nil {
		return nil
	}
	return t.metered(func() { t.run(f.meter, t.root()) })
}
