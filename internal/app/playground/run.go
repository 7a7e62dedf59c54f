package playground

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	maxTraceBytes = 16 << 20
	eventBytes    = 32 // what one event counts towards maxTraceBytes
	// A patched machine may look at every key in every command, so its runs are kept small.
	maxPatchedKeys  = 1000
	maxPatchedScans = 3_000_000
)

// run is the trace of one model's way through a script. It holds no copy of the keyspace.
type run struct {
	lesson   *lesson.Lesson
	model    catalog.Model
	commands []script.Command // those that ran
	problem  string           // why the rest did not

	output []byte
	steps  []outcome
	lanes  []lane
	laneOf map[string]int
	// latest saves a replay while the user scrolls at one step.
	latest *moment
	// end saves the replay for the last step, where most typing is done. It can be used once.
	end *position
}

// position is a machine that has played some of a script.
type position struct {
	player  *play.Player
	machine *catalog.Machine
	last    *play.Step // nil before the first command
}

type outcome struct {
	now    int64
	end    int32 // where the reply ends in the output
	failed bool
}

func newRun(l *lesson.Lesson, commands []script.Command, model catalog.Model) *run {
	r := &run{lesson: l, model: model, steps: make([]outcome, 0, len(commands)), laneOf: map[string]int{}}
	player, machine := r.start()
	scansKeys := len(model.Mistakes) > 0 || model.Readings[lesson.Ties] != 0
	events, scans := 0, 0
	var step *play.Step
	for i, command := range commands {
		step = player.Play(&commands[i])
		events += len(step.Events)
		scans += machine.Len()
		output := step.Reply.Append(r.output, l.Dialect.Spelling)
		if len(output)+events*eventBytes > maxTraceBytes {
			r.stop(command, "its output and trace passed the playground's limit of 16 MiB")
			break
		}
		if scansKeys && (machine.Len() > maxPatchedKeys || scans > maxPatchedScans) {
			r.stop(command, "a mistake or another tie-break is acted out on at most 1,000 keys, and 3 million keys times commands")
			break
		}
		r.output = output
		r.steps = append(r.steps, outcome{step.Now, int32(len(r.output)), step.Reply.Kind == engine.Error})
		for i := range step.Events {
			r.record(&step.Events[i])
		}
	}
	r.commands = commands[:len(r.steps)]
	if r.problem == "" {
		r.end = &position{player, machine, step}
	}
	return r
}

// playTo returns a machine just after a step, for the caller to keep.
func (r *run) playTo(step int) position {
	if end := r.end; end != nil && step == len(r.steps) {
		r.end = nil
		return *end
	}
	var p position
	p.player, p.machine = r.start()
	for i := range step {
		p.last = p.player.Play(&r.commands[i])
	}
	return p
}

func (r *run) start() (*play.Player, *catalog.Machine) {
	var machine *catalog.Machine
	player := play.NewPlayer(play.Options{
		Lesson: r.lesson, Events: true, Bounded: true,
		Start: func(options engine.Options) play.Machine {
			machine = catalog.StartWith(r.lesson, r.model, options)
			return machine
		},
	})
	return player, machine
}

func (r *run) stop(command script.Command, reason string) {
	r.problem = "The run stopped at line " + strconv.Itoa(command.Line) + ": " + reason + "."
}

// reply returns the bytes of a step's reply.
func (r *run) reply(step int) string {
	var start int32
	if step > 1 {
		start = r.steps[step-2].end
	}
	return string(r.output[start:r.steps[step-1].end])
}

// isDead follows the run's reading of the instant of a deadline, which the engine's list of keys does not know.
func (r *run) isDead(now, deadline int64) bool {
	if alive := lesson.AliveAtDeadline; now == deadline && r.model.Readings[alive.Point] == alive.Option {
		return false
	}
	return decide.Defaults().Dead("", now, deadline)
}

// clock returns the time after a step. Step 0 is the start.
func (r *run) clock(step int) int64 {
	if step == 0 {
		return 0
	}
	return r.steps[step-1].now
}
