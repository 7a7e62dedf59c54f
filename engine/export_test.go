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

// Victims says, for each policy that evicts, which key it takes.
func Victims() map[string]string {
	victims := map[string]string{}
	for _, policy := range policies {
		victims[policy.name] = policy.victim
	}
	return victims
}
