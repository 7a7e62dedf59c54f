package engine_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// watched runs commands on an engine with a listener, and on one without that is replaced by its
// clone at every step. It checks what must hold under any settings.
type watched struct {
	t             *testing.T
	heard, cloned *engine.Engine
	stored        map[string]bool // as the events tell it
}

func watch(t *testing.T, seed uint64) *watched {
	w := &watched{t: t, cloned: engine.New(engine.Options{Seed: seed}), stored: map[string]bool{}}
	w.heard = engine.New(engine.Options{Seed: seed, OnEvent: func(event engine.Event) {
		if w.stored[event.Key] == (event.Kind == engine.Created) {
			t.Fatalf("an event out of place: %+v", event)
		}
		if w.stored[event.Key] = true; event.Kind == engine.Removed {
			delete(w.stored, event.Key)
		}
	}})
	return w
}

func liveKeys(e *engine.Engine) []engine.Key {
	return slices.DeleteFunc(e.Keys(), func(key engine.Key) bool { return key.Dead })
}

func (w *watched) do(args []string) {
	w.t.Helper()
	e, original := w.heard, w.cloned
	live, count, bytes := liveKeys(e), e.Len(), e.Mechanisms().Bytes
	w.cloned = original.Clone()
	original.Do(args...)
	original.Do("FLUSHALL")
	reply, twin := e.Do(args...), w.cloned.Do(args...)
	state, keys, sum := e.Mechanisms(), e.Keys(), 0
	for _, key := range keys {
		sum += 64 + len(key.Name) + len(key.Value) + len(strings.Join(key.Items, "")) + len(key.Items)*map[string]int{"list": 16, "set": 16, "hash": 8}[key.Type]
	}
	for problem, found := range map[string]bool{
		"the clone went another way":       !reflect.DeepEqual(reply, twin) || !reflect.DeepEqual(keys, w.cloned.Keys()),
		"an error changed a live key":      reply.Kind == engine.Error && !reflect.DeepEqual(live, liveKeys(e)),
		"the keys grew past their limit":   e.Len() > count && e.Limit() > 0 && e.Len() > e.Limit(),
		"the bytes grew past their limit":  state.Bytes > bytes && state.MaxBytes > 0 && state.Bytes > state.MaxBytes,
		"the bytes are not the formula's":  state.Bytes != sum,
		"the events missed a key's coming": len(w.stored) != len(keys),
	} {
		if found {
			w.t.Fatalf("%q, answered %s: %s", args, short(reply), problem)
		}
	}
}

func TestMechanismsKeepTheirPromises(t *testing.T) {
	forms := slices.Repeat([]string{
		"SET k 1..99999", "SET k 1..9 PX 1..9000", "SET k 1..9 PX 1..500", "PUT k 1..9 -1..9", "GETSET k 1..999", "SETNX k 1", "MSET k 1..999 k 1 k 2",
		"GET k", "GET k", "INCRBY k 1..999", "APPEND k 1..99999", "RPUSH k 1 2 3", "LPOP k 0..4", "HSET k 1..3 1..999 1..3 1..999", "HDEL k 1..3",
		"SADD k 1..3 1..3", "SREM k 1..3", "RENAME k k", "DEL k", "PEXPIRE k -9..9000", "PERSIST k", "WAIT 0..300",
	}, 4)
	forms = append(forms, "NOW 0..9", "WAIT 60000", "DBSIZE", "INFO stats", "MAXKEYS 0..45", "CONFIG SET maxmemory 0..4000",
		"CONFIG SET active-expire yes", "CONFIG SET active-expire no", "CONFIG SET maxmemory-samples 1..8")
	for _, policy := range policyNames() {
		forms = append(forms, "CONFIG SET maxmemory-policy "+policy)
	}
	for seed := range uint64(20) {
		w, random := watch(t, seed), rand.New(rand.NewPCG(seed, 0))
		for range 1000 {
			w.do(draw(random, forms, []int{12, 120}[seed%2]))
		}
	}
}

func FuzzCommands(f *testing.F) {
	for _, command := range engine.Commands() {
		f.Add("SET a 1 PX 150\nRPUSH b x y\nMAXKEYS 2\n" + command.Name + " a 1\n" + command.Name + " b\n")
	}
	for _, policy := range policyNames() {
		f.Add("CONFIG SET maxmemory 200 active-expire yes maxmemory-policy " + policy + "\nPUT a 1 1\nHSET b f v\nMSET c 1 d 2\nNOW 9\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		w := watch(t, 1)
		for _, command := range script.Parse(text) {
			w.do(command.Args)
		}
	})
}
