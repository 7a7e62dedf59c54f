package dialect

import (
	"testing"

	"github.com/mayfly-kv/mayfly/internal/op"
)

func TestEveryCommandIsSpelledAsItWasRead(t *testing.T) {
	for d, texts := range map[*Dialect]map[string]op.Kind{
		Plain: {"PUT a 1": op.Set, "PUT a 1 5": op.Set, "NOW 7": op.Now, "LIST": op.List, "PUT a 1 0": op.Other, "PUT a 1 NX": op.Other, "SET a 1": op.Other},
		RESP: {
			"SET a 1 EX 5 NX": op.Set, "SET a 1 NX PX 5": op.Set, "SET a PX KEEPTTL": op.Set, "HSET a f 1": op.SetField, "MAXKEYS 0": op.Limit, "WAIT 0": op.Wait,
			"SET a PX 5": op.Other, "SET a 1 EX 05": op.Other, "SET a 1 EX -1": op.Other, "SET a 1 NX XX": op.Other, "SET a": op.Other, "PUT a 1": op.Other,
			"EXPIRE a 0": op.Other, "DEL a b": op.Other, "KEYS a*": op.Other, "WAIT 99999999999999999999": op.Other,
		},
	} {
		for text, kind := range texts {
			if script := d.Script(text); script[0].Kind != kind || d.Text(script) != text+"\n" {
				t.Errorf("%s was read as %+v, and spelled %q", text, script[0], d.Text(script))
			}
		}
	}
}

func TestOneScriptIsSpelledInEachDialect(t *testing.T) {
	script := op.Script{op.Write("a", "x y").Lasting(5 * op.Second), op.Read("a")}
	if plain, resp := Plain.Text(script), RESP.Text(script.InMillis()); plain != "PUT a \"x y\" 5\nGET a\n" || resp != "SET a \"x y\" PX 5000\nGET a\n" {
		t.Errorf("got %q and %q", plain, resp)
	}
}
