// Package stream runs a script of any length as it arrives.
package stream

import (
	"errors"
	"fmt"
	"io"

	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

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
	s := stream{options: options, emit: emit, player: play.NewPlayer(options.Options)}
	for commands, readErr := range batches(r, options.Typed) {
		if err := s.playBatch(commands); err != nil {
			return err
		}
		if readErr != nil {
			return errors.Join(s.release(), readErr)
		}
	}
	return s.release()
}

type stream struct {
	options Options
	emit    func(*play.Step) error
	player  *play.Player
	waiting backlog
	guessed bool // the backlog filled up, and was answered in the default lesson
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
	if s.options.Lesson != nil {
		return s.emit(s.player.Play(command))
	}
	s.options.Lesson = lessons.OfCommand(*command)
	if s.options.Lesson == nil {
		return s.playUndecided(command)
	}
	if s.guessed && s.options.Lesson != lessons.Default() {
		return fmt.Errorf("line %d belongs to the %s lesson, but over %d MiB of commands came before it, which is too much to hold back, "+
			"so they were answered as in the %s lesson; run the script again with --lesson %[2]s",
			command.Line, s.options.Lesson, maxBacklog>>20, lessons.Default())
	}
	// No command that leaves the lesson open stores anything, so a new machine loses nothing.
	s.player = play.NewPlayer(s.options.Options)
	if err := s.release(); err != nil {
		return err
	}
	return s.emit(s.player.Play(command))
}

// playUndecided takes a command that leaves the lesson open.
func (s *stream) playUndecided(command *script.Command) error {
	if s.options.Typed || s.guessed {
		return s.emit(s.player.Play(command))
	}
	s.waiting.add(*command)
	if !s.waiting.isFull() {
		return nil
	}
	s.guessed = true
	return s.release()
}

func (s *stream) release() error {
	for command := range s.waiting.drain() {
		if err := s.emit(s.player.Play(&command)); err != nil {
			return err
		}
	}
	return nil
}
