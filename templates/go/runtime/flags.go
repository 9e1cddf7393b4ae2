package contract

//go:noinline
func (t *tape) let(name string, holds bool) {
	t.flags = append(t.flags, flag{name, holds})
}

//go:noinline
func (t *tape) flag(name string) bool {
	i := len(t.flags) - 1
	for t.flags[i].name != name {
		i--
	}
	return t.flags[i].holds
}

func (t *tape) keepFlags(count int) {
	t.flags = t.flags[:count]
}
