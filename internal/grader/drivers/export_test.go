package drivers

// CheckText is the guard of the systems that cannot confine a process.
func CheckText(path string) error {
	return (&staging{originals: map[string]string{path: path}}).checkText()
}
