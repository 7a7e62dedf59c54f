package download

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

type platform int

const (
	plain platform = iota
	canvas
	moodle
)

const canvasEnding = `((?i:late)_)?(anon_[[:alnum:]]+|\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`

var (
	// canvasName follows lib/content_zipper.rb in canvas-lms: the student's name unless grading is
	// anonymous, LATE, their id, and then the attachment's id and name, or what stands for a text or a URL.
	canvasName = regexp.MustCompile(`^(?:(.*?)_)??` + canvasEnding)
	// canvasNumberedName is the same for a name that is a number, or ends in one.
	canvasNumberedName = regexp.MustCompile(`^((?:.*?_)??\d+)_` + canvasEnding)
	// moodleName follows mod/assign/classes/downloader.php in Moodle: the student's or group's name, an id
	// unless it is the default group, and the plugin. The file's name follows if there are no folders.
	moodleName = regexp.MustCompile(`^(.*?)(?:_(\d+))?_assignsubmission_[a-z\d]+(?:_(.*))?$`)
)

// origin is what an upload's name tells.
type origin struct {
	platform    platform
	student, id string
	late        bool
	// attachment is Canvas's id of the file. A later upload has a greater one.
	attachment uint64
	// sentAs is the student's name for the file. It is empty for a folder that holds their files.
	sentAs string
	prefix string
}

func originOf(name string, isEnrolled func(id string) bool) origin {
	if m := moodleName.FindStringSubmatch(name); m != nil {
		return origin{platform: moodle, student: tidy(m[1]), id: m[2], sentAs: m[3], prefix: strings.TrimSuffix(strings.TrimSuffix(name, m[3]), "_") + "_"}
	}
	// A third number in a row ends the student's or group's name, as in team_1_1001_55001_main.py,
	// or starts the file's, as in ann_1001_55001_1_main.py.
	first, second := canvasOrigin(canvasName, name), canvasOrigin(canvasNumberedName, name)
	if second.platform == plain || first.student+"_"+first.id != second.student && first.id != second.student {
		return first
	}
	if isEnrolled != nil && isEnrolled(first.id) != isEnrolled(second.id) {
		if isEnrolled(first.id) {
			return first
		}
		return second
	}
	// Canvas gives every student a name. A group's number is small, and a site has more files than users.
	const maxGroup = 999
	group, _ := strconv.ParseUint(first.id, 10, 64)
	user := first.attachment
	isGroup := group <= maxGroup && group < user && (user < second.attachment || second.attachment == 0)
	if isGroup || first.student == first.id {
		return second
	}
	return first
}

func canvasOrigin(pattern *regexp.Regexp, name string) origin {
	m := pattern.FindStringSubmatch(name)
	if m == nil {
		return origin{}
	}
	o := origin{platform: canvas, student: tidy(cmp.Or(m[1], m[3])), late: m[2] != "", id: m[3], sentAs: m[5] + m[6]}
	o.attachment, _ = strconv.ParseUint(m[4], 10, 64) // a text or a URL has none
	o.prefix = strings.TrimSuffix(name, o.sentAs)
	return o
}

// tidy undoes what differs between systems: macOS splits accents from letters, and some languages use other spaces.
func tidy(name string) string { return strings.Join(strings.Fields(norm.NFC.String(name)), " ") }

func isNamedByPlatform(u upload) bool {
	from := originOf(u.name, nil).platform
	return from == moodle || from == canvas && !u.mode.IsDir()
}

// readNames sets the origin of each upload.
func readNames(uploads []upload, isEnrolled func(id string) bool) {
	sharingID := map[string][]upload{}
	for i := range uploads {
		u := &uploads[i]
		if u.origin = originOf(u.name, isEnrolled); u.platform == canvas && !u.mode.IsDir() {
			sharingID[u.id] = append(sharingID[u.id], *u)
		}
	}
	isStudent := map[string]bool{}
	for id, files := range sharingID {
		isStudent[id] = areOneStudents(files)
	}
	for i := range uploads {
		u := &uploads[i]
		if u.platform == plain || u.platform == canvas && !isStudent[u.id] {
			u.origin = origin{student: u.name}
		}
		if u.sentAs == "" && !u.mode.IsDir() {
			u.sentAs = u.name
		}
	}
}

// areOneStudents tells Canvas's files from names that only look alike, such as ann_2030_01_kv.py beside
// bob_2030_01_kv.py. In Canvas an id has one name, and each file an attachment id of its own.
func areOneStudents(files []upload) bool {
	attachments := map[uint64]bool{}
	for _, u := range files {
		attachments[u.attachment] = true
	}
	return len(attachments) == len(files) && !slices.ContainsFunc(files, func(u upload) bool { return u.student != files[0].student })
}
