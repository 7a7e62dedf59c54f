package drivers

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// A cache may wrap a real server or a folder, and must then reach neither. On Linux the kernel sees to
// that. Anywhere else, a source that seems able to is not run.

const onlyInMemory = "Only caches in memory are graded"

const storeNames = `redis|valkey|memcache|jedis|lettuce|sqlite|psycopg|mysql|mongo|diskcache|lmdb|leveldb|rocksdb|bbolt|boltdb|badger|keyv|boto3|prisma`

var (
	storePackage = regexp.MustCompile(`(?i)` + storeNames)
	leavesMemory = regexp.MustCompile(`(?i)` + storeNames + `|\b(socket|requests|urllib|https?|fetch|shelve|dbm|pathlib|shutil|subprocess|child_process|` +
		`f?open|[io]?fstream|filesystem|ioutil|sql|unlink|mkdir|makedirs|Files?)\b[.(:/"' ]|["'](node:)?(fs|net)["'/]|java\.n(io|et)|\bnet\.Dial|\bos\.(Create|Write|Mkdir|Remove|Rename|Open)`)
)

func (s *staging) checkUnguarded() error {
	if keeper.CanConfine() {
		return nil
	}
	return s.checkText()
}

func (s *staging) checkText() error {
	for _, path := range s.originals {
		code := strings.Join(program.CodeLines(disk.ReadSource(path)), "\n")
		if found := leavesMemory.FindString(code); found != "" {
			return fmt.Errorf("%s may use a server or a file, since it has %q, and only on Linux can Mayfly keep it from them. %s", path, found, onlyInMemory)
		}
	}
	return nil
}

// explain gives the real reason why a cache that lacks a server's client cannot be graded.
func (o *opening) explain(err error) error {
	if lack, lacking := errors.AsType[*toolchain.LackError](err); lacking && storePackage.MatchString(lack.Need) {
		return fmt.Errorf("%s needs %s. It seems to keep its keys in a server or a file. %s", o.Source.Entry, lack.Need, onlyInMemory)
	}
	return err
}
