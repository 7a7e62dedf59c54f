package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
)

// An autograder's container runs Mayfly as root, and lets it make no namespaces. There a program runs as a guest:
// a user who owns only the submission, and the folders that a view lends to it for one run.

// guestMemory only sizes Java's heap, to fit a small container.
const guestMemory = 384 << 20

// NewGuest returns a sandbox for the one submission in a folder, whose programs run as the user nobody.
// It needs Linux and root. Until Close, only their owners may use the private paths, but for the submission
// and the toolchains within them.
func NewGuest(submission string, private ...string) (*Sandbox, error) {
	s := &Sandbox{memory: guestMemory, guest: true, closed: map[string]os.FileMode{}}
	submission, temp := absoluteRealPath(submission), absoluteRealPath(os.TempDir())
	needed := append(packagesAbove(submission), submission, temp)
	for _, m := range s.showTools(EveryTool()) {
		needed = append(needed, disk.RealPath(m.path))
	}
	err := cmp.Or(checkReach(filepath.Dir(submission)), checkReach(temp))
	for _, path := range private {
		if err != nil || path == "" {
			continue
		}
		if path = absoluteRealPath(path); disk.IsWithin(submission, path) {
			err = fmt.Errorf("the program's folder holds %s, which it must not see: move that out", path)
		} else {
			err = s.closeToGuest(path, needed)
		}
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	prepareForGuests()
	return s, nil
}

func absoluteRealPath(path string) string {
	absolute, _ := filepath.Abs(path) // without it, the path is not found
	return disk.RealPath(absolute)
}

// checkReach keeps a folder that the guest cannot enter from looking like the program's fault.
func checkReach(folder string) error {
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode()&0o001 == 0 {
			return fmt.Errorf("that user cannot enter %s: run chmod o+x on it", dir)
		}
	}
	return nil
}

// closeToGuest closes a path, or else all in it that leads to nothing that is needed.
func (s *Sandbox) closeToGuest(path string, needed []string) error {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return err
	case info.Mode()&0o077 == 0 || info.Mode().Type()&^fs.ModeDir != 0 || slices.Contains(needed, path):
		return nil
	case !slices.ContainsFunc(needed, func(other string) bool { return disk.IsWithin(path, other) }):
		s.closed[path] = info.Mode()
		return os.Chmod(path, info.Mode()&^0o077)
	}
	// Whoever may write in a folder can replace what it holds.
	s.closed[path] = cmp.Or(s.closed[path], info.Mode())
	entries, err := os.ReadDir(path)
	err = errors.Join(err, os.Chmod(path, info.Mode()&^0o022))
	for _, entry := range entries {
		err = errors.Join(err, s.closeToGuest(filepath.Join(path, entry.Name()), needed))
	}
	return err
}

// Close gives files back the modes that they had. The sandbox may be nil.
func (s *Sandbox) Close() {
	if s == nil {
		return
	}
	for path, mode := range s.closed {
		_ = os.Chmod(path, mode) // at worst it stays private
	}
}

// admitGuest gives the guest a home, and the submission, since a correct program may write beside its source.
func (c *Cell) admitGuest() error {
	home := filepath.Join(c.own.Path, "home")
	if err := errors.Join(os.Chmod(c.own.Path, 0o755), os.Mkdir(home, 0o700), giveTo(home, process.GuestID, process.GuestID)); err != nil || !disk.IsFolder(c.folder) {
		return err
	}
	user, group := ownerOf(c.folder)
	c.dismissGuest = func() { _ = giveTo(c.folder, user, group) } // the grade stands
	return giveTo(c.folder, process.GuestID, process.GuestID)
}

// walkWithin visits a folder and all in it, each folder before it is listed. No link leads it out, even if
// a program makes one meanwhile.
func walkWithin(dir string, visit func(root *os.Root, name string, isFolder bool) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var walk func(name string, isFolder bool) error
	walk = func(name string, isFolder bool) error {
		err := visit(root, name, isFolder)
		if !isFolder {
			return err
		}
		// Unlike fs.WalkDir, this takes names that are not UTF-8.
		folder, openErr := root.Open(name + "/.")
		if openErr != nil {
			return cmp.Or(err, openErr)
		}
		entries, _ := folder.ReadDir(-1)
		folder.Close()
		for _, entry := range entries {
			err = cmp.Or(err, walk(filepath.Join(name, entry.Name()), entry.IsDir()))
		}
		return err
	}
	return walk(".", true)
}

func giveTo(dir string, user, group int) error {
	return walkWithin(dir, func(root *os.Root, name string, _ bool) error { return root.Lchown(name, user, group) })
}

// setFolders gives the folders under a path to a user, and lets all read them. It leaves the files in them alone:
// one may be a hard link that a program has made.
func setFolders(path string, user int) error {
	if !disk.IsFolder(path) {
		return os.Lchown(path, user, user)
	}
	return walkWithin(path, func(root *os.Root, name string, isFolder bool) error {
		if !isFolder {
			return nil
		}
		return cmp.Or(root.Lchown(name, user, user), root.Chmod(name, 0o755))
	})
}

// ShowToGuest lets a guest read a folder that Mayfly has made.
func (c *Cell) ShowToGuest(dir string) {
	if c == nil || !c.sandbox.guest {
		return
	}
	// It fails for a folder that another run has just removed.
	_ = walkWithin(dir, func(root *os.Root, name string, isFolder bool) error {
		if !isFolder {
			return nil
		}
		return root.Chmod(name, 0o755)
	})
}

// copyForGuest makes a folder of the guest's from another, or an empty one if that is "".
func copyForGuest(from, to string) error {
	err := os.Mkdir(to, 0o700)
	if err == nil && from != "" {
		err = os.CopyFS(to, os.DirFS(from))
	}
	return cmp.Or(err, giveTo(to, process.GuestID, process.GuestID))
}

// guestCommand lends the guest what the view lets a process write in.
func (v *view) guestCommand(p *process.Process) (*exec.Cmd, func(), error) {
	temp, err := os.MkdirTemp(v.own.Path, "run")
	if err != nil {
		return nil, nil, err
	}
	home := filepath.Join(v.own.Path, "home")
	cmd := exec.Command(p.Argv[0], p.Argv[1:]...)
	if cmd.Dir = p.Dir; p.Fresh {
		cmd.Dir = temp
	}
	cmd.Env = append(v.environment(p, temp), "PWD="+cmd.Dir, "HOME="+home, "USER=nobody", "LOGNAME=nobody",
		"GOPATH="+home+"/go", "GOMODCACHE=", "CARGO_HOME="+home+"/.cargo", "RUSTUP_HOME="+cmp.Or(os.Getenv("RUSTUP_HOME"), homeFolder()+"/.rustup"))
	if v.goCache != nil {
		cmd.Env = append(cmd.Env, "GOCACHE="+filepath.Join(v.own.Path, ownGoCache))
	}
	tidy := func() {
		for _, path := range v.Writable {
			_ = setFolders(path, 0) // so that no other run can set a trap there after this
		}
		v.tidy()
		_ = os.RemoveAll(temp)
	}
	for _, path := range v.Readable {
		v.ShowToGuest(path)
	}
	for _, path := range append([]string{temp}, v.Writable...) {
		if err := setFolders(path, process.GuestID); err != nil {
			tidy()
			return nil, nil, err
		}
	}
	return cmd, tidy, nil
}
