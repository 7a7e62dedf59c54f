package drivers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
)

// driver is a built driver, whose runs speak of the user's own files.
type driver struct {
	*record.Built
	staging *staging
	// repeater is nil unless the driver can make many runs in one process.
	repeater *process.Repeater
}

func (o *opening) driverOf(built *record.Built) *driver {
	d := &driver{Built: built, staging: o.staging}
	if o.kit.repeats {
		server := *built.Process
		server.Env = append(slices.Clip(server.Env), "MAYFLY_REPEAT=1")
		d.repeater = &process.Repeater{Server: &server}
	}
	return d
}

func (d *driver) Close() error {
	if d.repeater != nil {
		d.repeater.Close()
	}
	return d.Built.Close()
}

func (d *driver) Run(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	return d.checked(d.Built.Run(ctx, input, limit))
}

func (d *driver) RunQuickly(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	if d.repeater != nil {
		if seen, err := d.repeater.Run(ctx, input, limit); !errors.Is(err, process.ErrNotForked) {
			return d.checked(seen, err)
		}
	}
	return d.checked(d.Built.RunQuickly(ctx, input, limit))
}

// Edited implements mend.Workshop. Under Node it is the driver that takes each edited bundle.
func (d *driver) Edited(ctx context.Context, edits []mend.Edit) ([]program.Program, error) {
	if d.repeater == nil || !keeper.CanConfine() {
		return d.Built.Edited(ctx, edits)
	}
	server := *d.Process
	server.Env = append(slices.Clip(server.Env), "MAYFLY_REPEAT=edits")
	return d.Repeated(&server, edits, d.staging.rebundle), nil
}

// ownFrame matches a driver's frame in a stack: Go's, with the line before it, or another language's.
var ownFrame = regexp.MustCompile(`(?m)^(.*\n\t\S*|\s+at .*)(?i:mayfly_?driver).*\n?`)

func (d *driver) checked(seen program.Observation, err error) (program.Observation, error) {
	if seen.Detail == process.LeftMemory {
		return seen, fmt.Errorf("%s was stopped as it tried to connect to a server or to change a file. %s", d.staging.original, onlyInMemory)
	}
	if seen.Ending == program.Crashed {
		seen.Stderr = ownFrame.ReplaceAllString(d.staging.inUsersNames(seen.Stderr), "")
	}
	return seen, err
}

// inUsersNames puts the user's own files in the place of their copies, in what a program or a compiler printed.
func (s *staging) inUsersNames(text string) string {
	for built, path := range s.originals {
		text = strings.ReplaceAll(text, built, path)
		// A JVM names a file without its folder, and a compiler from the folder of the build.
		text = strings.ReplaceAll(text, "("+filepath.Base(built)+":", "("+filepath.Base(path)+":")
		text = strings.ReplaceAll(text, disk.Relative(s.Dir, built)+":", filepath.Base(path)+":")
	}
	return text
}
