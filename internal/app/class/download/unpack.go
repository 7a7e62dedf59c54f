package download

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// unpacker writes one submission into a folder of its own. It makes only plain files and folders,
// so there is never a link to follow, and root keeps every write inside.
type unpacker struct {
	ctx    context.Context
	root   *os.Root
	spent  *budget
	digest hash.Hash
	// digests holds that of each file.
	digests  map[string]string
	notes    []string
	versions [][]string
	// links are the entries that were left out.
	links []string
}

func (s *Submission) unpack(ctx context.Context, dir string, spent *budget) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	u := &unpacker{ctx: ctx, root: root, spent: spent, digest: sha256.New(), digests: map[string]string{}}
	var files []file
	for _, upload := range s.uploads {
		files = append(files, upload.renamed(upload.sentAs)...)
	}
	written, err := u.write(".", each(files))
	if err != nil {
		return fmt.Errorf("cannot unpack the submission: %w", err)
	}
	if err := u.openArchives(written, 1); err != nil {
		return err
	}
	if err := errors.Join(u.dropTextEndings(), u.dropCanvasCounters(s.uploads)); err != nil {
		return err
	}
	if len(u.links) > 0 {
		if len(toolchain.SourceFiles(dir)) == 0 {
			return fmt.Errorf("%s is a link, which Mayfly does not follow", u.links[0])
		}
		u.notes = append(u.notes, fmt.Sprintf("Links were left out, such as %s.", u.links[0]))
	}
	s.Path, s.Digest, s.Notes = innermost(dir), fmt.Sprintf("%x", u.digest.Sum(nil)), u.notes
	s.Versions = u.versions
	if first := s.uploads[0]; first.platform == plain && first.isProgram() {
		s.Path = filepath.Join(dir, first.name)
	}
	return nil
}

// write puts the files under dir, and returns their paths.
func (u *unpacker) write(dir string, files iter.Seq2[file, error]) (written []string, err error) {
	if err := u.spent.spend(u.ctx, files); err != nil {
		return nil, err
	}
	for f, err := range files {
		switch {
		case err != nil || u.ctx.Err() != nil:
			return nil, errors.Join(err, u.ctx.Err())
		case f.mode.IsDir() || isLitter(f.path):
		case !f.mode.IsRegular():
			u.links = append(u.links, path.Join(dir, cmp.Or(f.path, "the folder")))
		case !isInside(f.path):
			return nil, fmt.Errorf("%s would lie outside its folder", f.path)
		default:
			name := path.Join(dir, f.path)
			if err := u.writeFile(name, f); err != nil {
				return nil, err
			}
			written = append(written, name)
		}
	}
	slices.Sort(written)
	return slices.Compact(written), nil
}

func (u *unpacker) writeFile(name string, f file) error {
	from, err := f.open()
	if err != nil {
		return err
	}
	defer from.Close()
	if err := u.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	to, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|f.mode&0o111)
	if err != nil {
		return err
	}
	content := sha256.New()
	_, err = io.Copy(io.MultiWriter(to, content), from)
	u.digests[name] = string(content.Sum(nil))
	fmt.Fprintln(u.digest, name, f.mode, u.digests[name])
	return errors.Join(err, to.Close())
}

// openArchives replaces each archive among the files with a folder of its contents.
func (u *unpacker) openArchives(files []string, depth int) error {
	for _, name := range files {
		if !archiveExtension.MatchString(name) {
			continue
		}
		if depth > maxNesting {
			return fmt.Errorf("cannot unpack %s: %w", name, errTooDeep)
		}
		inner, err := u.write(u.folderFor(name), archiveFiles(filepath.Join(u.root.Name(), name)))
		if err == nil {
			err = u.root.Remove(name)
		}
		if err != nil {
			return fmt.Errorf("cannot unpack %s: %w", name, err)
		}
		// An archive inside a project is its data, or an old copy.
		if slices.ContainsFunc(inner, func(name string) bool { return toolchain.LanguageOf(name) != nil }) {
			continue
		}
		if err := u.openArchives(inner, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// folderFor names a new folder after an archive. The folder of main.py.zip must not pass for a source file.
func (u *unpacker) folderFor(archive string) string {
	folder := archiveExtension.ReplaceAllString(archive, "")
	for folder == "" || toolchain.LanguageOf(folder) != nil || u.has(folder) {
		folder += "_"
	}
	return folder
}

func (u *unpacker) has(name string) bool {
	_, err := u.root.Lstat(name)
	return err == nil
}

// innermost passes through the folders that hold nothing but another, as archives wrap a project.
func innermost(dir string) string {
	for {
		entries, _ := os.ReadDir(dir) // grading reports a folder that cannot be read
		if len(entries) != 1 || entries[0].Type() != fs.ModeDir {
			return dir
		}
		dir = filepath.Join(dir, entries[0].Name())
	}
}
