package engine

// WritingCommands names the commands that may change a key.
func WritingCommands() (names []string) {
	for _, command := range Commands() {
		if command.writes {
			names = append(names, command.Name)
		}
	}
	return names
}

// Victims says which key each policy takes.
func Victims() map[string]string {
	victims := map[string]string{}
	for _, policy := range policies {
		victims[policy.name] = policy.victim
	}
	return victims
}

// NextVictim names the key that would go first if the next command needed room for a new key:
// a dead one, or else the policy's choice. It costs a Clone, and changes nothing.
func (e *Engine) NextVictim() (name string, ok bool) {
	if e.hasDead() && e.decide.DeadFirst() {
		return e.keys.Soonest().Name(), true
	}
	twin, policy := e.Clone(), e.config.policy
	if policy.scope.count(twin.keys) == 0 {
		return "", false
	}
	return policy.pick(twin).Name(), true
}
