// Package stream runs a script of any length as it arrives.
package stream

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

// maxHeldBack is how much of a script may wait for its lesson to be known. It is enough for over a million GETs.
const maxHeldBack = 32 << 20

// Options say how to run a script.
type Options struct {
	play.Options
	// Typed is for a script from a keyboard. A line is then read only once the last is answered, and
	// while the lesson is unknown, replies come in the ttl lesson rather than wait.
	Typed bool
	// Flush, if set, is called whenever the next step may be slow to come.
	Flush func() error
}

// Run runs a script, and hands each step to emit. It stops at emit's first error.
func Run(r io.Reader, options Options, emit func(*play.Step) error) error {
	if options.Lesson == nil && !options.Typed {
		options.Lesson, r = findLesson(r)
	}
	s := stream{options: options, emit: emit, player: play.NewPlayer(options.Options)}
	for commands, readErr := range batches(r, options.Typed) {
		if err := cmp.Or(s.playBatch(commands), readErr); err != nil {
			return err
		}
	}
	return nil
}

// findLesson reads ahead to the first command that belongs to one lesson, if that comes within maxHeldBack.
// It gives the script back from its start.
func findLesson(r io.Reader) (found *lesson.Lesson, whole io.Reader) {
	var heldBack bytes.Buffer
	commands := script.NewReader(textfile.Reader(io.TeeReader(io.LimitReader(r, maxHeldBack), &heldBack)))
	for found == nil {
		command, err := commands.Next()
		if err != nil {
			break // the run meets it again
		}
		found = lessons.OfCommand(*command)
	}
	return found, io.MultiReader(&heldBack, r)
}

type stream struct {
	options Options
	emit    func(*play.Step) error
	player  *play.Player
}

func (s *stream) playBatch(commands []script.Command) error {
	for i := range commands {
		if err := s.play(&commands[i]); err != nil {
			return err
		}
	}
	if s.options.Flush == nil {
		return nil
	}
	return s.options.Flush()
}

func (s *stream) play(command *script.Command) error {
	if s.options.Lesson == nil && lessons.OfCommand(*command) != nil {
		s.options.Lesson = lessons.OfCommand(*command)
		if !s.options.Typed && s.options.Lesson != lessons.Default() {
			return fmt.Errorf("line %d belongs to the %s lesson, but over %d MiB of commands came before it, which is too much to hold back, "+
				"so they were answered as in the %s lesson; run the script again with --lesson %[2]s",
				command.Line, s.options.Lesson, maxHeldBack>>20, lessons.Default())
		}
		// No command that leaves the lesson open stores anything, so a new machine loses nothing.
		s.player = play.NewPlayer(s.options.Options)
	}
	return s.emit(s.player.Play(command))
}
