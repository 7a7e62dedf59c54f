package course

import "github.com/mayfly-kv/mayfly/internal/grader/sandbox"

// OwnFiles returns the folder or file that is the target's own, and so all that it sees when it is isolated.
// It is empty for a lone source, which is built from a copy.
func (t *Target) OwnFiles() string {
	switch {
	case t.Source.Alone:
		return ""
	case t.folder != "":
		return t.folder
	case t.Course != nil:
		return t.Course.root
	case t.executable:
		return t.Command[0]
	case t.Command != nil:
		return "."
	}
	return t.Source.ProjectFolder()
}

// isolate gives the subject its cell, unless Mayfly does not start it.
func (s *Subject) isolate(sandbox *sandbox.Sandbox) (err error) {
	if t := s.target; t.Program == nil && (t.Serving == nil || t.Serving.Address == "") {
		s.cell, err = sandbox.Open(t.OwnFiles())
	}
	return err
}
