// Dist writes the release archives and their checksums. Run it through `make dist`,
// which builds the playground first.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "what `mayfly --version` prints")
	out := flag.String("out", "dist/release", "the folder to write to")
	targets := flag.String("targets", allTargets, "the platforms to build for")
	flag.Parse()
	if err := release(*version, *out, strings.Fields(*targets)); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(version, out string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, target := range targets {
		name, archive, err := buildArchive(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		path := filepath.Join(out, name)
		if err := os.WriteFile(path, archive, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s (%.1f MB)\n", path, float64(len(archive))/1e6)
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), checksums, 0o644)
}

// buildArchive packs one folder that holds the binary, the manual, the examples and the licence notices.
func buildArchive(version, target string) (name string, archive []byte, err error) {
	goos, goarch, _ := strings.Cut(target, "/")
	stage, err := os.MkdirTemp("", "mayfly-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	name = strings.Join([]string{"mayfly", version, goos, goarch}, "_")
	folder := filepath.Join(stage, name)
	build := exec.Command("go", "build", "-trimpath", "-tags", "playground",
		"-ldflags", "-s -w -X main.version="+version, "-o", folder+string(filepath.Separator), "./cmd/mayfly")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	if err := copyManual(folder); err != nil {
		return "", nil, err
	}
	if goos == "windows" {
		archive, err = zipOf(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarballOf(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

func copyManual(folder string) error {
	for _, dir := range []string{"docs", "examples"} {
		if err := os.CopyFS(filepath.Join(folder, dir), os.DirFS(dir)); err != nil {
			return err
		}
	}
	for _, file := range []string{"README.md", "CHANGELOG.md", "dist/web/licences.txt"} {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(file)), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
