package toolchain

import (
	"path/filepath"
	"slices"
)

// buildNative compiles C or C++ under the first of the standards that accepts the source.
// It names the language, since the compiler takes main.C for C++ and main.CC for an object file.
func buildNative(language string, standards ...string) func(*builder) ([]string, error) {
	return func(b *builder) ([]string, error) {
		flags := []string{"-O1", "-w", "-pthread", "-o", b.executable()}
		for _, folder := range includeFolders(b.dir) {
			flags = append(flags, "-I", folder)
		}
		return []string{b.executable()}, b.compileWithHelpers(b.Entry, func(files []string) error {
			var attempts [][]string
			for _, standard := range standards {
				attempts = append(attempts, slices.Concat([]string{standard}, flags, []string{"-x", language}, files, []string{"-lm"}))
			}
			return b.compile(attempts...)
		})
	}
}

func includeFolders(dir string) []string {
	return []string{dir, filepath.Join(dir, "include"), filepath.Join(dir, "..", "include")}
}
