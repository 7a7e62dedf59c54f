//go:build unix

package cli_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func isRunning(text string) bool {
	all, _ := exec.Command("ps", "-eww", "-o", "args=").Output()
	return strings.Contains(string(all), text)
}

func TestNothingOutlivesAKilledGrade(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux ends them")
	}
	t.Parallel()
	for kind, flags := range map[string][]string{"a run": {"--lesson", "ttl"}, "a server": {"--server", "--port"}, "a build": {"--lesson", "ttl"}} {
		t.Run(kind, func(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			must(t, err)
			address := listener.Addr().(*net.TCPAddr)
			must(t, listener.Close())
			if kind == "a server" {
				flags = append(flags, fmt.Sprint(address.Port))
			}
			// The daemon leaves its parent, its session and its environment.
			folder, file := t.TempDir(), "main.sh"
			script := fmt.Sprintf("#!/bin/sh\n(env -i setsid %s -c 'import socket, time; s = socket.create_server((\"127.0.0.1\", %d)); time.sleep(120)' %s &)\nsleep 120\n",
				realPython(), address.Port, folder)
			cmd := mayfly(t, append([]string{"grade", folder}, flags...)...)
			if kind == "a build" {
				tools := t.TempDir()
				must(t, os.WriteFile(filepath.Join(tools, "cc"), []byte(script), 0o755))
				cmd.Env, file = append(cmd.Env, "PATH="+tools+":"+os.Getenv("PATH")), "main.c"
			}
			write(t, filepath.Join(folder, file), script)
			listens := func() bool {
				conn, err := net.Dial("tcp", address.String())
				return err == nil && conn.Close() == nil
			}
			must(t, cmd.Start())
			if !eventually(listens) {
				t.Fatal("the daemon never listened")
			}
			must(t, cmd.Process.Kill())
			_ = cmd.Wait()
			if !eventually(func() bool { return !isRunning(folder) && !listens() }) {
				t.Error("the daemon is still running")
			}
		})
	}
}

func TestNothingOutlivesAKilledClass(t *testing.T) {
	testenv.NeedIsolation(t)
	t.Parallel()
	class, temp, name := t.TempDir(), t.TempDir(), "daemon-"+rand.Text()
	write(t, filepath.Join(class, "ann", "main.sh"), "env -i setsid bash -c 'exec -a "+name+" sleep 120' & wait")
	write(t, filepath.Join(temp, "mayfly-notes", "kept"), "")
	env := append(environment(t), "TMPDIR="+temp)
	gradeAnother := func() (left []os.DirEntry) {
		program := filepath.Join(t.TempDir(), "main.py")
		write(t, program, "(")
		cmd := mayfly(t, "grade", program)
		cmd.Env = env
		must(t, cmd.Start())
		wantStatus(t, cmd, 1)
		left, _ = os.ReadDir(temp)
		return left
	}

	cmd := mayfly(t, "class", "--lesson", "ttl", class)
	cmd.Env = env
	must(t, cmd.Start())
	if !eventually(func() bool { return isRunning("\n" + name) }) {
		t.Fatal("the submission never started its daemon")
	}
	if left := gradeAnother(); len(left) == 1 {
		t.Error("the folders of a run that is still going were removed")
	}
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	if !eventually(func() bool { return !isRunning(name) && !isRunning(class) }) {
		t.Error("the submission or its sandbox is still running")
	}
	if left := gradeAnother(); len(left) != 1 || left[0].Name() != "mayfly-notes" {
		t.Errorf("the temporary folder holds %v", left)
	}
}
