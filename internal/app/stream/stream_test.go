package stream

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func output(t *testing.T, script string, options Options) string {
	t.Helper()
	var out []byte
	err := Run(strings.NewReader(script), options, func(step *play.Step) error {
		out = step.Reply.Append(out, step.Lesson.Dialect.Spelling)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestTheFirstTellingCommandPicksTheLesson(t *testing.T) {
	for _, test := range []struct {
		script  string
		options Options
		want    string
	}{
		{"GET a\nTTL a", Options{}, "<nil>\n<nil>\n"},
		{"GET a\nTTL a\nping", Options{}, "$-1\r\n:-2\r\n+PONG\r\n"},
		{"NOPE\nPUT a 1\nPING", Options{}, "ERR unknown command 'NOPE'\nOK\nPONG\n"},
		{"PUT a 1", Options{Options: play.Options{Lesson: lru.Lesson}}, "+OK\r\n"},
		{"GET a\nSET a 1", Options{Typed: true}, "<nil>\n+OK\r\n"},
		{"# title\n\nSET a \"1\nGET a", Options{}, "ERR line 3: unclosed quote: a \" opens and never closes\n<nil>\n"},
	} {
		if got := output(t, test.script, test.options); got != test.want {
			t.Errorf("%q: got %q, want %q", test.script, got, test.want)
		}
	}
}

func TestCommandsThatWaitForTheLessonComeOutUnchanged(t *testing.T) {
	text := "# title\nGET a\n\n*2\n$3\nTTL\n$0\n\nGET 'open\nNOPE " + strings.Repeat("long", 99) + " x\nPING\nGET b"
	var got []script.Command
	_ = Run(strings.NewReader(text), Options{}, func(step *play.Step) error {
		step.Args = slices.Clone(step.Args)
		got = append(got, step.Command)
		return nil
	})
	if want := script.Parse(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryCommandOfManyBatchesIsAnsweredInOrder(t *testing.T) {
	var text, want strings.Builder
	for i := range 3 * batchesAhead * maxBatch {
		fmt.Fprintf(&text, "PUT k%d %06d\n*2\n$3\nGET\n$2\nk%d\n", i%10, i, i%10)
		fmt.Fprintf(&want, "OK\n%06d\n", i)
	}
	if output(t, text.String(), Options{}) != want.String() {
		t.Error("the replies differ")
	}
}

func TestAReplyIsFlushedWhileTheNextCommandIsHalfWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		var flushed strings.Builder
		held := bufio.NewWriter(&flushed)
		go Run(in, Options{Flush: held.Flush}, func(step *play.Step) error { //nolint:errcheck // nothing can fail
			_, err := held.WriteString(step.Reply.Text)
			return err
		})
		for _, turn := range [][2]string{{"ECHO a\n*2\r\n$4\r\nECHO\r\n", "a"}, {"$1\r\nb\r\nECHO c", "ab"}, {"d\n", "abcd"}} {
			_, _ = io.WriteString(keyboard, turn[0])
			if synctest.Wait(); flushed.String() != turn[1] {
				t.Errorf("after %q, %q was flushed, want %q", turn[0], &flushed, turn[1])
			}
		}
	})
}

func TestATypedScriptIsNotReadAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := strings.NewReader("x\ny\nz\n")
		var unread []int
		_ = Run(iotest.OneByteReader(keys), Options{Typed: true}, func(*play.Step) error {
			synctest.Wait()
			unread = append(unread, keys.Len())
			return nil
		})
		if !slices.Equal(unread, []int{4, 2, 0}) {
			t.Errorf("bytes unread at each reply: %v", unread)
		}
	})
}

func TestAFailedReadComesAfterTheRepliesBeforeIt(t *testing.T) {
	broken, steps := errors.New("broken"), 0
	in := io.MultiReader(strings.NewReader("GET a\nGET b\n"), iotest.ErrReader(broken))
	if err := Run(in, Options{}, func(*play.Step) error { steps++; return nil }); !errors.Is(err, broken) || steps != 2 {
		t.Errorf("%d steps, then %v", steps, err)
	}
}

// synctest fails a test that leaves a goroutine behind.
func TestAFailedWriteEndsTheParserToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken, in := errors.New("broken"), strings.NewReader(strings.Repeat("PING\n", 1<<20))
		err := Run(in, Options{}, func(*play.Step) error { return broken })
		if synctest.Wait(); !errors.Is(err, broken) || in.Len() < 4<<20 {
			t.Errorf("%v, with %d bytes unread", err, in.Len())
		}
	})
}

func TestOnlySoMuchWaitsForTheLesson(t *testing.T) {
	const gets = 40
	undecided := strings.Repeat("GET "+strings.Repeat("k", maxHeldBack/32)+"\n", gets)
	if got, want := output(t, undecided+"PUT a 1", Options{}), strings.Repeat("<nil>\n", gets)+"OK\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	answered := 0
	err := Run(strings.NewReader(undecided+"SET a 1"), Options{}, func(*play.Step) error {
		answered++
		return nil
	})
	if answered != gets || err == nil || !strings.Contains(err.Error(), "line 41") || !strings.Contains(err.Error(), "--lesson lru") {
		t.Errorf("answered %d commands, and then: %v", answered, err)
	}
}
