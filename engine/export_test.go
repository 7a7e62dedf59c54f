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
