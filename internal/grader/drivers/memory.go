package drivers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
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
		code := strings.Join(toolchain.CodeLines(disk.ReadSource(path)), "\n")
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

// driver is a built driver, whose runs speak of the user's own files.
type driver struct {
	*record.Built
	staging *staging
}

func (d *driver) Run(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	return d.checked(d.Built.Run(ctx, input, limit))
}

func (d *driver) RunQuickly(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	return d.checked(d.Built.RunQuickly(ctx, input, limit))
}

// ownFrame matches a driver's frame in a stack: Go's, with the line before it, or another language's.
var ownFrame = regexp.MustCompile(`(?m)^(.*\n\t\S*|\s+at .*)(?i:mayfly_?driver).*\n?`)

func (d *driver) checked(seen program.Observation, err error) (program.Observation, error) {
	if seen.Detail == process.LeftMemory {
		return seen, fmt.Errorf("%s was stopped as it tried to connect to a server or to change a file. %s", d.staging.original, onlyInMemory)
	}
	if seen.Ending == program.Crashed {
		for built, path := range d.staging.originals {
			seen.Stderr = strings.ReplaceAll(seen.Stderr, built, path)
			// A JVM names a file without its folder.
			seen.Stderr = strings.ReplaceAll(seen.Stderr, "("+filepath.Base(built)+":", "("+filepath.Base(path)+":")
		}
		seen.Stderr = ownFrame.ReplaceAllString(seen.Stderr, "")
	}
	return seen, err
}
