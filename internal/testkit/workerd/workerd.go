// Package workerd runs a built Worker on loopback under Cloudflare's own runtime, for tests and benchmarks.
package workerd

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed config.capnp
var config []byte

// Build runs `make worker` in the checkout at root, with dir as its output.
func Build(root, dir string) error {
	build := exec.Command("make", "worker", "WORKER_DIR="+dir)
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("make worker: %w\n%s", err, output)
	}
	return os.WriteFile(filepath.Join(dir, "config.capnp"), config, 0o644)
}

// Server is a running workerd.
type Server struct {
	URL string
	cmd *exec.Cmd
}

// Start serves the Worker that Build left in dir, with the workerd of root's node_modules.
func Start(root, dir string) (*Server, error) {
	locate := exec.Command("node", "--print", `require("workerd").default`)
	locate.Dir = root
	binary, err := locate.Output()
	if err != nil {
		return nil, fmt.Errorf("workerd is not installed; run `make build`: %w", err)
	}

	control, controlWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer control.Close()
	cmd := exec.Command(strings.TrimSpace(string(binary)), "serve", "--control-fd=3", filepath.Join(dir, "config.capnp"))
	cmd.Stderr = os.Stderr
	cmd.ExtraFiles = []*os.File{controlWriter}
	err = cmd.Start()
	controlWriter.Close()
	if err != nil {
		return nil, err
	}

	server := &Server{cmd: cmd}
	var listening struct{ Port int }
	if err := json.NewDecoder(control).Decode(&listening); err != nil {
		server.Close()
		return nil, fmt.Errorf("workerd ended before it listened: %w", err)
	}
	server.URL = fmt.Sprintf("http://127.0.0.1:%d", listening.Port)
	return server, nil
}

// Pid is the id of the workerd process.
func (s *Server) Pid() int { return s.cmd.Process.Pid }

// Close ends the process and waits for it.
func (s *Server) Close() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}
