package sandbox

import (
	"os/exec"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
)

// freshFolder is where a run starts that has a folder of its own. Like /tmp, it ends with the sandbox.
const freshFolder = "/run/mayfly"

// View is what one process sees beside its submission.
type View struct {
	// Tools are the programs that it may call, by name or by path.
	Tools              []string
	Readable, Writable []string
	// Builds gives it a compiler's share of memory.
	Builds bool
	// Caches shows it the cell's build cache.
	Caches bool
	// Lasts is set if it will run many times, so that its sandboxes are worth keeping.
	Lasts bool
}

// view is the process.Isolation of a View in a cell.
type view struct {
	*Cell
	View
}

// Isolate puts a process in the cell, which may be nil, and returns it.
func (c *Cell) Isolate(p *process.Process, v View) *process.Process {
	if c != nil {
		p.Isolation = &view{c, v}
	}
	return p
}

func (v *view) IsGuest() bool { return v.sandbox.guest }

func (v *view) Command(p *process.Process, mode string) (cmd *exec.Cmd, tidy func(), err error) {
	if v.IsGuest() {
		return v.guestCommand(p)
	}
	return v.bubblewrap(p, mode), v.tidy, nil
}

func (v *view) Pool() *process.Pool {
	if !v.Lasts {
		return nil
	}
	return &v.idle
}

// environment is that of a process whose temporary files go in a folder, unless it is a build.
func (v *view) environment(p *process.Process, temp string) []string {
	env := append(process.InheritedEnv(true), p.Env...)
	if !v.Builds {
		env = append(env, "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp)
	}
	return env
}

// bubblewrap returns the command that runs a process under the keeper, in one of the keeper's modes.
func (v *view) bubblewrap(p *process.Process, mode string) *exec.Cmd {
	s := v.sandbox
	dir := p.Dir
	if p.Fresh {
		dir = freshFolder
	}
	env := append(v.environment(p, "/tmp"), "HOME="+homeFolder(), "GOPROXY=off", "CARGO_NET_OFFLINE=true")
	mounts := v.mounts()
	if v.Caches && v.goCache != nil {
		mounts = append(mounts, v.goCache...)
		env = append(env, "GOCACHE="+goCacheFolder)
	}
	forBuilds := strconv.FormatInt(max(s.memory, buildMemory), 10)
	memory := strconv.FormatInt(s.memory, 10)
	if v.Builds {
		memory = forBuilds
	}
	cmd := exec.Command(s.bwrap, slices.Concat(
		[]string{"--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"},
		mountOptions(mounts),
		[]string{"--chdir", dir, keeper.Path, keeper.Name, memory, forBuilds, mode},
		p.Argv)...)
	cmd.Env = env
	return cmd
}

func (v *view) mounts() []mount {
	s := v.sandbox
	machine := slices.Concat(s.system, s.showTools(v.Tools))
	mounts := slices.Concat(machine, s.coverPrivate(machine), coverStores(machine), v.shown, readOnly(v.Readable...), []mount{
		{"--proc", "", "/proc"}, {"--dev", "", "/dev"},
		{"--dir", "", "/tmp"}, {"--dir", "", "/var/tmp"}, {"--dir", "", homeFolder()}, {"--dir", "", freshFolder},
	})
	for _, path := range v.Writable {
		mounts = append(mounts, mount{"--bind", path, path})
	}
	return mounts
}

// tidy is for after the process has ended.
func (v *view) tidy() {
	for _, path := range v.Writable {
		RemoveTraps(path)
	}
}
