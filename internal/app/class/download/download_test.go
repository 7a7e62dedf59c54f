package download

import (
	"archive/tar"
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestShapes(t *testing.T) {
	project := zipOf(t, tree{"kv/main.py": "", "kv/store.py": "", "__MACOSX/kv/._main.py": "", "kv/.git/HEAD": ""})
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"Canvas": {tree{
			"LATE_anon_aB3dE_55001_main.py":                                        "",
			"exampleann_LATE_1002_55002_main-1.py":                                 "",
			"exampleann_LATE_1002_55003_store-2.py":                                "",
			"examplebob_1003_55004_kv-1.zip":                                       project,
			"examplebob_1004_55005_main-1.py.txt":                                  "namesake",
			"examplecat_1005_55006_main.py":                                        "old",
			"examplecat_1005_55007_main-1.py":                                      "new",
			"exampledan_1006_55008_main.js":                                        "'./part-2'",
			"exampledan_1006_55009_part-2.js":                                      "",
			"exampleeve_1007_link.html":                                            "",
			"example_fay_late_1008_55010_hw_1_2_kv.py":                             "",
			"примеранна_1009_55011_Main-0f8fad5b-d9cb-469f-a165-70867728950e.java": "",
			"roster.csv": "",
		}, []string{
			"anon_aB3dE anon_aB3dE late: main.py",
			"example_fay 1008 late: hw_1_2_kv.py",
			"exampleann 1002 late: main.py store.py",
			"examplebob 1003: main.py store.py",
			"examplebob 1004: main.py=namesake",
			"examplecat 1005: main-1.py=new main.py=old",
			"exampledan 1006: main.js='./part-2' part-2.js",
			"exampleeve 1007: link.html",
			"примеранна 1009: Main.java",
			"ignored: roster.csv",
		}},
		"numbers in Canvas's names": {tree{
			"7_1002_55002_main.py": "", "ann_1003_55003_1_main.py": "", "bob_1004_55004_20301231_kv.py": "",
			"team_1_1001_55001_main.py": "", "team_1_1001_55005_store.py": "", "team_2_LATE_1005_55006_main.py": "", "team_3_1006_text.html": "",
		}, []string{
			"7 1002: main.py", "ann 1003: 1_main.py", "bob 1004: 20301231_kv.py",
			"team_1 1001: main.py store.py", "team_2 1005 late: main.py", "team_3 1006: text.html",
		}},
		"one upload twice": {tree{"ann_1_2_kv.py": "same", "ann_1_3_kv-1.py": "same"}, []string{"ann 1: kv.py=same"}},
		"Moodle": {tree{
			"Ann Example_2001_assignsubmission_file_/src/main.py":            "",
			"Ann Example_2001_assignsubmission_onlinetext_/onlinetext.html":  "",
			"Bob Example_2002_assignsubmission_file/kv.ZIP":                  project,
			"Cat Example_2003_assignsubmission_file_main.py":                 "",
			"Cat Example_2003_assignsubmission_file_store-1.py":              "",
			"Default group_assignsubmission_file/main.py":                    "",
			"Zoe\u0308 Example_2004_assignsubmission_file/kv.tar.gz":         tgzOf(t, tar.Header{Name: "./kv/main.c"}),
			"例\u3000花子_2005_assignsubmission_file/main.py.zip":               zipOf(t, tree{"inner.zip": project}),
			"__MACOSX/Ann Example_2001_assignsubmission_file_/src/._main.py": "",
		}, []string{
			"Ann Example 2001: onlinetext.html src/main.py",
			"Bob Example 2002: main.py store.py",
			"Cat Example 2003: main.py store-1.py",
			"Default group: main.py",
			"Zoë Example 2004: main.c",
			"例 花子 2005: main.py store.py",
		}},
		"plain": {tree{
			"ann.py": "", "bob/main.py": "", "cat.zip": project, "dan/kv.zip": project, "eve.py.txt": "", "fay.rar": "", "notes.pdf": "",
			"gus/main.py": "", "gus/notes.txt": "",
		}, []string{
			"ann.py: ann.py", "bob: main.py", "cat.zip: main.py store.py", "dan: main.py store.py", "eve.py.txt: eve.py",
			"fay.rar: fay.rar", "gus: main.py notes.txt", "ignored: notes.pdf",
		}},
		"only like Canvas": {tree{
			"ann_2030_01_kv.py": "", "bob_2030_02_kv.py": "", "lab_1_2_cat.py": "", "lab_1_2_dan.py": "", "team_3_4_final/main.py": "",
		}, []string{
			"ann_2030_01_kv.py: ann_2030_01_kv.py", "bob_2030_02_kv.py: bob_2030_02_kv.py",
			"lab_1_2_cat.py: lab_1_2_cat.py", "lab_1_2_dan.py: lab_1_2_dan.py", "team_3_4_final: main.py",
		}},
		"wrapped":     {tree{"submissions/ann_1_2_main.py": "", "submissions/bob_3_4_main.py": ""}, []string{"ann 1: main.py", "bob 3: main.py"}},
		"one student": {tree{"ann/main.py": "", "ann/store.py": ""}, []string{"ann: main.py store.py"}},
	} {
		t.Run(name+"/folder", func(t *testing.T) { want(t, describe(t, save(t, c.files)), c.want...) })
		t.Run(name+"/zip", func(t *testing.T) { want(t, describe(t, saveZip(t, zipOf(t, c.files))), c.want...) })
	}
}

func TestGradebookSettlesWhichNumberIsTheID(t *testing.T) {
	for name, id := range map[string]string{"class_2030_1001_55_main.py": "1001", "ann_7_55001_20301231_kv.py": "7"} {
		if got := originOf(name, func(other string) bool { return other == id }); got.id != id {
			t.Errorf("%s was read as %+v", name, got)
		}
	}
}

func TestZipFromWindows(t *testing.T) {
	class := zipOf(t, tree{`class\`: "", `class\Zo` + "\x89" + `\main.py`: "", `class\ann\main.py`: "", `class\ann\Thumbs.db`: "", `class\empty\`: ""})
	want(t, describe(t, saveZip(t, class)), "Zoë: main.py", "ann: main.py", "empty:")
}

func TestBadArchiveCostsOnlyItsStudent(t *testing.T) {
	outside := t.TempDir()
	t.Setenv("TMPDIR", outside)
	link := zip.FileHeader{Name: "main.py"}
	link.SetMode(fs.ModeSymlink)
	program := tree{"main.py": ""}
	for problem, files := range map[string]tree{
		"cannot unpack kv.zip: ../../../main.py would lie outside its folder":  {"kv.zip": zipOf(t, tree{`..\..\..\main.py`: ""})},
		"cannot unpack kv.tgz: " + outside + "/x would lie outside its folder": {"kv.tgz": tgzOf(t, tar.Header{Name: outside + "/x"})},
		"kv/main.py is a link, which Mayfly does not follow":                   {"kv.zip": zipOf(t, nil, link)},
		"kv/out is a link, which Mayfly does not follow": {"kv.tgz": tgzOf(t,
			tar.Header{Name: "out", Typeflag: tar.TypeSymlink, Linkname: outside}, tar.Header{Name: "out/x"},
			tar.Header{Name: "main.py", Typeflag: tar.TypeLink, Linkname: "out/x"})},
		"cannot unpack kv.zip: zip: not a valid zip file":  {"kv.zip": zipOf(t, program)[:40]},
		"cannot unpack lie.zip: zip: not a valid zip file": {"lie.zip": zipOf(t, nil, zip.FileHeader{Name: "x", UncompressedSize64: 1, CompressedSize64: 9})},
		"cannot unpack kv.zip: it needs a password":        {"kv.zip": zipOf(t, nil, zip.FileHeader{Name: "main.py", Flags: 1})},
		"cannot unpack kv.zip: " + errTooLarge.Error():     {"kv.zip": zipOf(t, program, zip.FileHeader{Name: "x", UncompressedSize64: 1<<64 - 1})},
		"cannot unpack kv.tgz: " + errTooLarge.Error():     {"kv.tgz": tgzOf(t, tar.Header{Name: "x", Size: maxBytes})},
		"cannot unpack kv.zip: " + errLongPath.Error():     {"kv.zip": zipOf(t, tree{strings.Repeat("a/", maxPath) + "x": ""})},
		"cannot unpack a/b/c.zip: " + errTooDeep.Error():   {"a.zip": zipOf(t, tree{"b.zip": zipOf(t, tree{"c.zip": zipOf(t, program)})})},
	} {
		class := tree{"bob_3_4_kv.zip": zipOf(t, program), "../loose.py": ""}
		for name, text := range files {
			class["ann_1_2_"+name] = text
		}
		want(t, describe(t, saveZip(t, zipOf(t, class))), "ann 1: "+problem, "bob 3: main.py", "ignored: ../loose.py")
	}
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestLinkInAFolderIsNotFollowed(t *testing.T) {
	class := save(t, tree{"ann_1_2_main.py": "secret"})
	must(t, os.Symlink("ann_1_2_main.py", filepath.Join(class, "bob_3_4_main.py")))
	want(t, describe(t, class), "ann 1: main.py=secret", "bob 3: main.py is a link, which Mayfly does not follow")
}

func TestDownloadPastALimitIsRefused(t *testing.T) {
	half := zip.FileHeader{Name: "x", UncompressedSize64: maxBytes/2 + 1}
	deep := tree{}
	for i := range maxFiles / 100 {
		deep[fmt.Sprint(i, strings.Repeat("/a", 100))] = ""
	}
	for limit, class := range map[error]string{errTooLarge: zipOf(t, nil, half, half), errTooMany: zipOf(t, deep)} {
		if got := describe(t, saveZip(t, class)); !strings.HasSuffix(got, "class.zip: "+limit.Error()) {
			t.Errorf("got %.200s, want %v", got, limit)
		}
	}
}

func TestSubmissionsShareTheLimits(t *testing.T) {
	// Unpacking leaves out .git, so these take no time.
	large := zipOf(t, tree{"main.py": ""}, zip.FileHeader{Name: ".git/pack", UncompressedSize64: maxBytes/2 + 1})
	class := zipOf(t, tree{"ann.zip": large, "bob.zip": large, "cat.py": ""})
	want(t, describe(t, saveZip(t, class)), "ann.zip: main.py", "bob.zip: cannot unpack bob.zip: "+errTooLarge.Error(), "cat.py: cat.py")
}

func TestDigestFollowsTheContent(t *testing.T) {
	digest := func(text string) string {
		d, err := Open(t.Context(), save(t, tree{"ann_1_2_main.py": text}), nil, nil)
		must(t, err)
		defer d.Close()
		return d.Submissions[0].Digest
	}
	if first := digest("a"); first != digest("a") || first == digest("b") {
		t.Error("an interrupted run would grade again what is the same, or keep what has changed")
	}
}
