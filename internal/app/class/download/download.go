// Package download finds each student's submission in a folder or a zip, as Canvas or Moodle
// gives it or as an instructor laid it out.
package download

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/tempdir"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Download is a class's submissions, ready to grade. Close removes what was unpacked.
type Download struct {
	Submissions []*Submission
	// Ignored names what is nobody's submission.
	Ignored []string

	// temp is nil if nothing was unpacked.
	temp *tempdir.Dir
}

// Submission is all that one student sent.
type Submission struct {
	// Name is the student's, or else that of the file or folder. ID is Canvas's or Moodle's, if any.
	Name, ID string
	Late     bool
	// Prefix starts the name of a file that Canvas or Moodle will take for this student's.
	Prefix string
	// Path is the file or folder to grade.
	Path string
	// Digest stands for the content of an unpacked submission, whose Path differs from run to run.
	Digest string
	// Notes say what was done to the files to grade them.
	Notes []string
	// Versions holds each set of differing source files that were uploaded under one name.
	Versions [][]string
	// Problem says why there is nothing to grade.
	Problem error

	uploads []upload
}

// upload is a file or folder at the top of a download.
type upload struct {
	name string
	mode fs.FileMode
	// onDisk is its path, unless it lies in a zip. Then files holds it, with paths that start with name.
	onDisk string
	files  []file
	origin
}

// Open reads a folder or a zip. The paths in skip are the instructor's own, should they lie in the folder.
// isEnrolled, if set, reports whether the gradebook has a student's id.
func Open(ctx context.Context, source string, skip []string, isEnrolled func(id string) bool) (*Download, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	d := &Download{}
	var uploads []upload
	switch {
	case info.IsDir():
		uploads, err = listFolder(source, skip)
	case info.Mode().IsRegular():
		var archive *zip.ReadCloser
		if archive, err = openZip(source); err != nil {
			return nil, fmt.Errorf("%s is neither a folder nor a whole zip file: %w", source, err)
		}
		defer archive.Close()
		uploads, err = d.listZip(ctx, &archive.Reader)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	readNames(uploads, isEnrolled)
	d.group(uploads)
	if len(d.Submissions) == 0 {
		return nil, fmt.Errorf("no submissions found in %s: each is a subfolder, a source file or an archive", source)
	}
	if err := d.unpack(ctx); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close removes what was unpacked.
func (d *Download) Close() {
	if d.temp != nil {
		_ = d.temp.Remove() // a later run clears what is left
	}
}

func listFolder(dir string, skip []string) ([]upload, error) {
	entries, err := course.Contents(dir)
	if err != nil {
		return nil, err
	}
	var uploads []upload
	for _, entry := range entries {
		u := upload{name: entry.Name(), mode: entry.Type(), onDisk: filepath.Join(dir, entry.Name())}
		if info, err := os.Stat(u.onDisk); err == nil {
			if slices.ContainsFunc(skip, func(own string) bool { return isSameFile(own, info) }) {
				continue
			}
			u.mode = info.Mode()
		}
		uploads = append(uploads, u)
	}
	// A file manager may have unpacked the download into a folder of its own.
	if len(uploads) == 1 && uploads[0].mode.IsDir() && !isNamedByPlatform(uploads[0]) {
		if inner, _ := listFolder(uploads[0].onDisk, skip); slices.ContainsFunc(inner, isNamedByPlatform) {
			return inner, nil
		}
	}
	return uploads, nil
}

func isSameFile(path string, info fs.FileInfo) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(other, info)
}

func (d *Download) listZip(ctx context.Context, archive *zip.Reader) ([]upload, error) {
	if err := new(budget).spend(ctx, zipFiles(archive)); err != nil {
		return nil, err
	}
	var files []file
	for f := range zipFiles(archive) {
		if !isInside(f.path) && !f.mode.IsDir() {
			d.Ignored = append(d.Ignored, f.path)
		} else if f.path = path.Clean(f.path); isInside(f.path) && !isLitter(f.path) {
			files = append(files, f)
		}
	}
	uploads := topLevel(files)
	for len(uploads) == 1 && wrapsClass(uploads[0]) {
		uploads = topLevel(uploads[0].renamed(""))
	}
	return uploads, nil
}

// topLevel gathers a zip's files under the first name in their paths.
func topLevel(files []file) []upload {
	var uploads []upload
	index := map[string]int{}
	for _, f := range files {
		name, _, nested := strings.Cut(f.path, "/")
		if name == "" || strings.HasPrefix(name, ".") {
			continue
		}
		if _, seen := index[name]; !seen {
			index[name] = len(uploads)
			uploads = append(uploads, upload{name: name, mode: f.mode})
		}
		u := &uploads[index[name]]
		if u.files = append(u.files, f); nested {
			u.mode = fs.ModeDir
		}
	}
	slices.SortFunc(uploads, func(a, b upload) int { return cmp.Compare(a.name, b.name) })
	return uploads
}

// wrapsClass reports whether a zip's only folder holds the class, rather than one student's program.
func wrapsClass(u upload) bool {
	isMain := func(f file) bool { return strings.HasPrefix(strings.ToLower(f.path), "main.") }
	return u.mode.IsDir() && !isNamedByPlatform(u) && !slices.ContainsFunc(u.renamed(""), isMain)
}

// renamed returns the upload's files, with name in place of its own.
func (u upload) renamed(name string) []file {
	files := slices.Clone(u.files)
	for i, f := range files {
		_, below, _ := strings.Cut(f.path, "/")
		files[i].path = path.Join(name, below)
	}
	return files
}

// group makes one submission of all the uploads of each student, and one of each other program.
func (d *Download) group(uploads []upload) {
	students := map[[2]string]*Submission{}
	for _, u := range uploads {
		if u.platform == plain && !u.mayBeProgram() {
			d.Ignored = append(d.Ignored, u.name)
			continue
		}
		who := [2]string{u.student, u.id}
		s := students[who]
		if s == nil {
			s = &Submission{Name: u.student, ID: u.id, Prefix: u.prefix}
			students[who], d.Submissions = s, append(d.Submissions, s)
		}
		s.Late, s.uploads = s.Late || u.late, append(s.uploads, u)
	}
}

func (u upload) mayBeProgram() bool {
	return u.mode.IsDir() || u.isProgram() || isDisguised(u.name) || archiveExtension.MatchString(u.name) || otherArchive.MatchString(u.name)
}

func (u upload) isProgram() bool {
	// Files from a Windows disk are all executable, so only one with no extension counts as a binary.
	return !u.mode.IsDir() && (drivers.LanguageOf(u.name) != nil || u.mode&0o111 != 0 && path.Ext(u.name) == "")
}

// unpack gives each submission a Path or a Problem.
func (d *Download) unpack(ctx context.Context) (err error) {
	var packed []*Submission
	for _, s := range d.Submissions {
		if u := s.uploads[0]; u.isReady() {
			s.Path = u.onDisk
		} else {
			packed = append(packed, s)
		}
	}
	if len(packed) == 0 {
		return nil
	}
	if d.temp, err = tempdir.New(); err != nil {
		return err
	}
	for _, s := range packed {
		for i, u := range s.uploads {
			if u.onDisk != "" {
				s.uploads[i].files, err = diskFiles(u.onDisk)
				s.Problem = errors.Join(s.Problem, err)
			}
		}
	}
	// The smallest go first, so that it is a huge submission that meets the class's limits.
	slices.SortStableFunc(packed, func(a, b *Submission) int { return cmp.Compare(a.size(), b.size()) })
	var spent budget
	for i, s := range packed {
		if s.Problem == nil {
			s.Problem = s.unpack(ctx, filepath.Join(d.temp.Path, strconv.Itoa(i)), &spent)
		}
	}
	return ctx.Err()
}

// isReady reports whether an upload can be graded where it lies.
func (u upload) isReady() bool {
	if u.platform != plain || u.onDisk == "" {
		return false
	}
	if !u.mode.IsDir() {
		return u.isProgram()
	}
	isPacked := func(name string) bool { return archiveExtension.MatchString(name) || isDisguised(name) }
	return len(toolchain.SourceFiles(u.onDisk)) > 0 || !slices.ContainsFunc(toolchain.ProjectFiles(u.onDisk), isPacked)
}

func (s *Submission) size() (bytes uint64) {
	for _, u := range s.uploads {
		for _, f := range u.files {
			bytes += f.size
		}
	}
	return bytes
}
