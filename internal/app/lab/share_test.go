package lab

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// linked returns what a link holds, once that has given the same numbers as the spec.
func linked(t *testing.T, spec Spec) Spec {
	t.Helper()
	spec.Workload, spec.Numbers = Own, numbers{"ttl": 1, "sweep": 2, "rate": 2}
	shared, err := forLink(spec)
	if err != nil {
		t.Fatal(err)
	}
	if want, got := columns(t, spec), columns(t, shared); !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\ngives other numbers than\n%s", shared.Text, spec.Text)
	}
	return shared
}

func TestALinkHoldsOnlyWhatTheRunUses(t *testing.T) {
	const table = "Visits of exampleann\ntime,email,page\n1,ann@example.com,a\n2,bob@example.com,b\n3,ann@example.com,a\n"
	const commands = "# exampleann's\nPUT a ann@example.com 5\nCONFIG SET requirepass secret\nset b 5550100 ex 2\nSET c Ann Lee\n" +
		"SADD s x y\nSREM s y\nECHO secret\nNOW 9"
	const monitor = `1700000000.000100 [0 10.1.2.3:5000] "auth" "secret"
1700000000.000200 [0 10.1.2.3:5000] "setex" "a" "1" "ann@example.com"
1700000001.500000 [3 10.1.2.3:5000] "get" "a"
1700000003.000000 [0 10.1.2.3:5000] "zadd" "board" "1" "exampleann"`
	for _, c := range []struct {
		spec Spec
		want string
	}{
		{Spec{Text: table, Column: "page"}, "a\nb\na\n"},
		{Spec{Text: table, Column: "page", Experiment: Expiry}, "a\nb\na\n"},
		{Spec{Text: "# exampleann's\na b, a"}, "a\nb\na\n"},
		{Spec{Text: "key a a", ReadAs: own.List}, "key\na\na\n"},
		{Spec{Text: commands}, "a\nb\nc\ns\ns\n"},
		{Spec{Text: commands, Experiment: Expiry}, "PUT a v1 5\nSET b 2 ex 2\nSET c v3 v4\nSADD s v5 v6\nSREM s v6\nECHO v7\nNOW 9\n"},
		{Spec{Text: monitor}, "a\n3%00a\nboard\n"},
		{Spec{Text: monitor, Experiment: Expiry}, "WAIT 1700000000000\nSETEX a 1 v1\nWAIT 1500\nGET \"3\\x00a\"\nWAIT 1500\n"},
		{
			Spec{Text: `MGET "\xef\xbb\xbfa" a "a b" a%20b "#a" "a,b" "a;b" "" % "\xff" "\xfe" "\n" é`, ReadAs: own.Script},
			"%EF%BB%BFa\na\na%20b\na%2520b\n%23a\na%2Cb\na%3Bb\n%\n%25\n%FF\n%FE\n%0A\né\n",
		},
	} {
		if shared := linked(t, c.spec); shared.Text != c.want || shared.Column != "" {
			t.Errorf("%q is shared as %q, want %q", c.spec.Text, shared.Text, c.want)
		}
	}
	if shared, err := forLink(Spec{Text: table, Column: "page"}); err != nil || shared.Text+shared.Column != "" {
		t.Errorf("a built-in workload is shared as %+v, %v", shared, err)
	}
}

func TestALinkToARealMonitorLogGivesItsNumbers(t *testing.T) {
	log, err := os.ReadFile("own/testdata/monitor.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, experiment := range []string{Eviction, Expiry} {
		linked(t, Spec{Text: string(log), Experiment: experiment})
	}
}

// Each line of a log becomes two of a script.
func TestALinkToALongMonitorLogOpens(t *testing.T) {
	var log strings.Builder
	for i := range 51_000 {
		fmt.Fprintf(&log, "%d.%03d000 [0 lua] \"get\" \"a\"\n", 1+i/1000, i%1000)
	}
	linked(t, Spec{Text: log.String(), Experiment: Expiry})
}

// The commands are made from their usage, so a new one is covered too.
func TestALinkToAnyScriptGivesItsNumbersAndNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	commands := engine.Commands()
	for range 40 {
		lines := []string{"MAXKEYS " + pick("0", "3"), "GET a"}
		for range 600 {
			command := commands[random.IntN(len(commands))]
			if command.Name == "NOW" {
				continue
			}
			args := []string{command.Name}
			for part := range strings.SplitSeq(command.Usage, "[") {
				if len(args) > 1 && random.IntN(2) == 0 {
					continue
				}
				part = strings.NewReplacer("]", "", "...", "", "IDLETIME|FREQ", "IDLETIME").Replace(part)
				for word := range strings.FieldsSeq(pick(strings.Split(part, "|")...)) {
					switch word {
					case "key", "newkey":
						word = pick("a", "b", "c", "d")
					case "value", "item", "field", "member", "text", "pattern", "amount":
						word = pick("secret", "secret too", "5550100", "-5550100", "05550100")
					case "milliseconds":
						word = pick("1", "700", "2500")
					case strings.ToLower(word):
						word = pick("1", "2", "3", "30")
					}
					args = append(args, word)
				}
			}
			lines = append(lines, script.Join(args), "WAIT "+pick("0", "150"), "PEXPIRE "+pick("a", "b", "c", "d")+" 900 NX")
		}
		shared := linked(t, Spec{Text: strings.Join(lines, "\n"), ReadAs: own.Script, Experiment: Expiry})
		if strings.Contains(shared.Text, "secret") || strings.Contains(shared.Text, "5550100") {
			t.Fatalf("a value is in\n%s", shared.Text)
		}
	}
}
