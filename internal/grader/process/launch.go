package process

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Exit says how a program ended.
type Exit struct {
	// Code is -1 after a signal.
	Code int
	text string
}

func (e *Exit) String() string { return e.text }

// parseExit reads the first line of what a keeper reports. It returns nil if there is none.
func parseExit(report string) *Exit {
	line, _, _ := strings.Cut(report, "\n")
	number, text, _ := strings.Cut(line, " ")
	code, err := strconv.Atoi(number)
	if err != nil {
		return nil
	}
	return &Exit{code, text}
}

// tree is a started command with all that it starts.
type tree struct {
	// root is the process that all of them are below.
	root int
	// wait returns how the command's own process ended.
	wait func() *Exit
	// end kills them all. It is called once.
	end func()
}

// launch is one start of a command: a plain program, or bubblewrap.
type launch struct {
	cmd      *exec.Cmd
	streams  [3]*os.File
	asGuest  bool
	inMemory bool
	tree     *tree
	// tidy is for after all of it has ended.
	tidy func()
	// In a sandbox, line carries requests to the keeper, and ending its last words.
	line   *keeperLine
	ending *os.File
}

func (p *Process) preparePlain() (l *launch, err error) {
	if p.Isolation != nil {
		cmd, tidy, err := p.Isolation.Command(p, "")
		return &launch{cmd: cmd, asGuest: true, inMemory: p.InMemory, tidy: tidy}, err
	}
	cmd := exec.Command(p.Argv[0], p.Argv[1:]...)
	l, cmd.Dir = &launch{cmd: cmd, inMemory: p.InMemory, tidy: func() {}}, p.Dir
	if p.Fresh {
		if cmd.Dir, err = os.MkdirTemp(p.Dir, "run"); err != nil {
			return nil, err
		}
		l.tidy = func() { _ = os.RemoveAll(cmd.Dir) }
	}
	// PWD keeps the folder's name as Mayfly spells it to the tools, even if a link leads there.
	dir, err := filepath.Abs(cmd.Dir)
	cmd.Env = append(append(InheritedEnv(false), "PWD="+dir), p.Env...)
	return l, err
}

// prepareIsolated takes one of the keeper's modes.
func (p *Process) prepareIsolated(mode string) (*launch, error) {
	cmd, tidyFiles, err := p.Isolation.Command(p, mode)
	if err != nil {
		return nil, err
	}
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return nil, err
	}
	line, keepersLine, err := newKeeperLine()
	if err != nil {
		self.Close()
		return nil, err
	}
	ending, keepersEnding, err := os.Pipe()
	if err != nil {
		self.Close()
		line.Close()
		keepersLine.Close()
		return nil, err
	}
	cmd.ExtraFiles = []*os.File{keepersEnding, keepersLine, self}
	tidy := func() {
		line.Close()
		ending.Close()
		tidyFiles()
	}
	return &launch{cmd: cmd, tidy: tidy, line: line, ending: ending}, nil
}

func (l *launch) start(stdin, stdout, stderr *os.File) (err error) {
	l.streams = [3]*os.File{stdin, stdout, stderr}
	l.cmd.Stdin, l.cmd.Stdout, l.cmd.Stderr = stdin, stdout, stderr
	l.tree, err = startTree(l)
	for _, file := range l.cmd.ExtraFiles {
		file.Close()
	}
	if err != nil {
		l.tidy()
		return StartError(l.cmd.Args[0], err)
	}
	return nil
}

// wait returns how the program ended. It is unreported if a sandbox ended without a word from its keeper.
func (l *launch) wait() (exit *Exit, unreported bool) {
	exit = l.tree.wait()
	if l.ending == nil {
		return exit, false
	}
	report, _ := io.ReadAll(l.ending)
	if reported := parseExit(string(report)); reported != nil {
		return reported, false
	}
	return exit, true
}

// ExitOf takes an exit status, or minus a signal.
func ExitOf(status int) *Exit {
	if status < 0 {
		return &Exit{-1, "signal: " + syscall.Signal(-status).String()}
	}
	return &Exit{status, "exit status " + strconv.Itoa(status)}
}
