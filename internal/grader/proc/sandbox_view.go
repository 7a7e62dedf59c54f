package proc

import (
	"os/exec"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/grader/proc/keeper"
)

// freshFolder is where a run starts that has a folder of its own. Like /tmp, it ends with the sandbox.
const freshFolder = "/run/mayfly"

// view is what one process sees of its cell.
type view struct {
	*Cell
	tools              []string
	readable, writable []string
	// builds gives it a compiler's share of memory.
	builds bool
	// caches shows it the cell's build cache.
	caches bool
	// lasts is set if it will run many times, so that its sandboxes are worth keeping.
	lasts bool
}

// environment is that of a process whose temporary files go in a folder, unless it is a build.
func (v *view) environment(p *Process, temp string) []string {
	env := append(inheritedEnv(true), p.env...)
	if !v.builds {
		env = append(env, "TMPDIR="+temp, "TMP="+temp, "TEMP="+temp)
	}
	return env
}

// command returns the bubblewrap that runs a process under the keeper, in one of the keeper's modes.
func (v *view) command(p *Process, mode string) *exec.Cmd {
	s := v.sandbox
	dir := p.dir
	if p.fresh {
		dir = freshFolder
	}
	env := append(v.environment(p, "/tmp"), "HOME="+homeFolder(), "GOPROXY=off", "CARGO_NET_OFFLINE=true")
	mounts := v.mounts()
	if v.caches && v.goCache != nil {
		mounts = append(mounts, v.goCache...)
		env = append(env, "GOCACHE="+goCacheFolder)
	}
	forBuilds := strconv.FormatInt(max(s.memory, buildMemory), 10)
	memory := strconv.FormatInt(s.memory, 10)
	if v.builds {
		memory = forBuilds
	}
	cmd := exec.Command(s.bwrap, slices.Concat(
		[]string{"--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--as-pid-1"},
		mountOptions(mounts),
		[]string{"--chdir", dir, keeper.Path, keeper.Name, memory, forBuilds, mode},
		p.argv)...)
	cmd.Env = env
	return cmd
}

func (v *view) mounts() []mount {
	s := v.sandbox
	machine := slices.Concat(s.system, s.showTools(v.tools))
	mounts := slices.Concat(machine, s.coverPrivate(machine), coverStores(machine), v.shown, readOnly(v.readable...), []mount{
		{"--proc", "", "/proc"}, {"--dev", "", "/dev"},
		{"--dir", "", "/tmp"}, {"--dir", "", "/var/tmp"}, {"--dir", "", homeFolder()}, {"--dir", "", freshFolder},
	})
	for _, path := range v.writable {
		mounts = append(mounts, mount{"--bind", path, path})
	}
	return mounts
}

// tidy is for after the process has ended.
func (v *view) tidy() {
	for _, path := range v.writable {
		removeTraps(path)
	}
}
