package serve

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/testkit/doctable"
)

func TestTheManualShowsARealTrace(t *testing.T) {
	var clock clock
	var seen screen
	address, stop := start(t, Options{Now: clock.now, Trace: &seen})
	c := dial(t, address)
	clock.move(2 * time.Second)
	c.expect("SET a 1 EX 5\nSET b 2 PX 4250", "+OK", "+OK")
	clock.move(1500 * time.Millisecond)
	c.expect("GET a", "$1", "1")
	clock.move(3510 * time.Millisecond)
	c.expect("CONFIG SET active-expire no\nSET c 3 EX 1", "+OK", "+OK")
	clock.move(3 * time.Second)
	c.expect("GET c", "$-1")
	stop()
	doctable.Check(t, "servers.md", "trace", "```\n"+seen.String()+"```\n")
}

func TestAnUntouchedKeyIsReportedWithNoFurtherCommand(t *testing.T) {
	var seen screen
	connect(t, Options{Trace: &seen}).expect("SET a 1 PX 1", "+OK")
	report := regexp.MustCompile(`# a died at [\d.]+ s, and the expiry cycle at [\d.]+ s sampled and removed it`)
	eventually(t, "the key's end", func() bool { return report.MatchString(seen.String()) })
}

func TestAnEvictionIsToldInTimesSinceTheStart(t *testing.T) {
	var clock clock
	var seen screen
	address, stop := start(t, Options{Now: clock.now, Trace: &seen})
	c := dial(t, address)
	for _, command := range []string{"MAXKEYS 2", "SET a 1", "SET b 1", "SET c 1"} {
		c.expect(command, "+OK")
		clock.move(time.Second)
	}
	stop()
	if want := "a was evicted: last used at 1 s, before b at 2 s"; !strings.Contains(seen.String(), want) {
		t.Errorf("no %q in:\n%s", want, &seen)
	}
}

func TestAClientsTextStaysShortText(t *testing.T) {
	var seen screen
	address, stop := start(t, Options{Trace: &seen})
	c := dial(t, address)
	const word = `"\x1b[2J\n\x9b\xe2\x80\xae"`
	c.send("SET " + word + " " + word + "\nGET " + word + "\n" + word + "\nECHO " + megabyte + "\nQUIT\n")
	c.rest()
	stop()
	if !regexp.MustCompile(`^([ -~…]{1,200}\n){4}$`).MatchString(seen.String()) {
		t.Errorf("got %.2000q", &seen)
	}
}

func TestABlockedTraceDropsLinesAndSaysSo(t *testing.T) {
	const commands = 60_000 // their lines would fill the backlog several times
	blocked, trace := io.Pipe()
	defer blocked.Close()
	c := connect(t, Options{Trace: trace})
	c.expect(strings.Repeat("PING\n", commands), slices.Repeat([]string{"+PONG"}, commands)...)

	var seen screen
	go func() { _, _ = io.Copy(&seen, blocked) }()
	notice := regexp.MustCompile(`… (\d+) lines? dropped`)
	eventually(t, "every line to be shown or counted", func() bool {
		text := seen.String()
		lines := strings.Count(text, "PING")
		for _, match := range notice.FindAllStringSubmatch(text, -1) {
			dropped, _ := strconv.Atoi(match[1])
			lines += dropped
		}
		return lines == commands
	})
	if kept := len(seen.String()); kept > 3*maxWaitingTrace {
		t.Errorf("%d bytes were kept", kept)
	}
}
