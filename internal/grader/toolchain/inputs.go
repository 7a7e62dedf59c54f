package toolchain

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

var (
	// headerFile matches the code that only another file brings into a build.
	headerFile = regexp.MustCompile(`(?i)\.(h|hh|hpp|hxx|inc|inl|ipp|tpp|def|pm|[jt]sx)$`)
	// manifestFile matches the files that steer a build.
	manifestFile = regexp.MustCompile(`(?i)\.(toml|csproj)$|` +
		`^(go\.(mod|sum|work)|Cargo\.lock|(package|package-lock|tsconfig)\.json|Makefile|CMakeLists\.txt)$`)
)

// isCode leaves out data and logs, which a program may itself write on every run.
func isCode(name string) bool {
	return LanguageOf(name) != nil || headerFile.MatchString(name) || manifestFile.MatchString(name)
}

// CodeFiles lists the sources, headers and manifests in dir and below it.
func CodeFiles(dir string) []string { return listFiles(dir, nil, isCode) }

// CommandFiles is CodeFiles without the folders in which a command may put the code that it generates.
func CommandFiles(dir string) []string { return listFiles(dir, asideFolders, isCode) }

// Files lists the code that a build of the source may read.
func (s Source) Files() []string {
	entry, err := filepath.Abs(s.Entry)
	language := cmp.Or(s.Language, LanguageOf(entry))
	if s.Alone || err != nil || language == nil {
		return []string{s.Entry}
	}
	dir := filepath.Dir(entry)
	folders := []string{dir}
	switch language.Name {
	case "c", "cpp":
		folders = append(folders, includeFolders(dir)...)
	case "java":
		folders = append(folders, javaSourcePath(dir, disk.ReadSource(entry)))
	}
	if root, found := projectRoot(dir, language.manifest); found {
		folders = append(folders, root)
	}
	files := []string{entry}
	for _, folder := range slices.Compact(folders) {
		files = append(files, CodeFiles(folder)...)
	}
	return files
}
