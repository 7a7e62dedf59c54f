package run

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
)

func randomScript(random *rand.Rand) op.Script {
	var lines []string
	for range 1 + random.IntN(30) {
		key, number := string(rune('a'+random.IntN(3))), 1+random.IntN([]int{3, 60, 90000}[random.IntN(3)])
		timed := []string{"SET " + key + " v EX", "SET " + key + " v PX", "EXPIRE " + key, "WAIT", "WAIT"}[random.IntN(5)]
		lines = append(lines, []string{fmt.Sprint(timed, " ", number), "GET " + key, "KEYS *"}[max(0, random.IntN(5)-2)])
	}
	return dialect.RESP.Script(strings.Join(lines, "; "))
}

func TestAPacedScriptKeepsItsMarginAndItsCommands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		script := randomScript(random)
		for _, margin := range []Margin{Narrow, Wide, Widest} {
			paced := margin.Script(script)
			if before, after := gaps(paced); min(before, after) < int64(margin) {
				t.Fatalf("a read comes within %d ms of a deadline, with a margin of %d:\n%v", min(before, after), margin, paced)
			}
			for i, o := range script {
				if !slices.Equal(dialect.RESP.Features(o), dialect.RESP.Features(paced[i])) {
					t.Fatalf("%v became %v", o, paced[i])
				}
			}
			if start := margin.Start(script); start.Duration() > margin.longest() {
				t.Fatalf("this start takes too long:\n%v", start)
			}
		}
	}
}

func TestReadsStayOnTheirSideOfADeadline(t *testing.T) {
	paced := Narrow.Script(dialect.RESP.Script("SET a 1 PX 5000; SET b 1 PX 50000; WAIT 4999; GET a; WAIT 1; GET a; GET b"))
	short, long := paced[0].TTL, paced[1].TTL
	if first, end := paced[:3].Duration(), paced.Duration(); first >= short || end <= short || end >= long || end > 1000 {
		t.Errorf("the script became\n%v", paced)
	}
}
