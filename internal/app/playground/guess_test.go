package playground

import "testing"

func TestGuesses(t *testing.T) {
	const tie = "MAXKEYS 2; SET a 1; SET b 2; GET a; SET c 3; "
	type guesses = map[Verdict][]string
	for _, c := range []struct {
		lesson, script string
		guesses        guesses
	}{
		{"ttl", "PUT a 1 18; TTL a", guesses{
			rightGuess: {"18", "18 s", "18s", "18 Seconds left.", "18.0", "+18", "18000 ms"},
			wrongGuess: {"18 ms", "18 keys", "18 minutes", "18.5", "17", "180", "s", ".", "nil", ""},
		}},
		{"ttl", "PUT a 1; TTL a", guesses{rightGuess: {"-1", " −1 ", "(integer) -1", "–1", "—1", "- 1", "minus one"}, wrongGuess: {"1", "–2", "minus -1", "not found", "nil", "none"}}},
		{"ttl", "NOW 1; GET a", guesses{rightGuess: {"nil", "<nil>", "None", "nothing", "not found", "Key not found.", "doesn’t exist"}, wrongGuess: {"0", "-1", "", "error"}}},
		{"ttl", "PUT a 0; GET a", guesses{rightGuess: {"0"}, wrongGuess: {"none", "0 s"}}},
		{"ttl", "PUT a 1; PUT b 2; LIST", guesses{rightGuess: {"a=1, b=2"}, allowedGuess: {"b=2 a=1"}, wrongGuess: {"a=1", "nothing"}}},
		{"ttl", "PUT a 1 1; NOW 5; LIST; #", guesses{rightGuess: {"nothing"}, wrongGuess: {"a=1", "", "0", "nil"}}},
		{"ttl", "PUT a 1 1; NOW 5; TTL a; EXPIRE-COUNT", guesses{rightGuess: {"1 key", "one"}, allowedGuess: {"0", "none"}, wrongGuess: {"2", "1 s"}}},
		{"lru", "SET a 1; GET a", guesses{rightGuess: {"1", `"1"`, `$1\r\n1\r\n`}, wrongGuess: {"nil", "11", "error", "1 s"}}},
		{"lru", "DBSIZE; GET a", guesses{rightGuess: {"(nil)", "$-1"}, wrongGuess: {"-1"}}},
		{"lru", "SET a x; LLEN a", guesses{rightGuess: {"error", "an error", "WRONGTYPE"}, wrongGuess: {"0"}}},
		{"lru", tie + "GET a", guesses{rightGuess: {"nil"}, allowedGuess: {"1", `"1"`}, wrongGuess: {"2", "error"}}},
		{"lru", tie + "GET b; GET a", guesses{rightGuess: {"nil"}, allowedGuess: {"1"}}},
		{"lru", tie + "GET c", guesses{rightGuess: {"3"}, wrongGuess: {"nil"}}},
		{"lru", "MAXKEYS 3; SET a 1; SET b 2; SET c 3; SET d 4; GET b", guesses{rightGuess: {"2"}, allowedGuess: {"nil"}}},
		{"lru", "MAXKEYS 2; SET a 1; WAIT 1; SET b 2; SET c 3; GET a", guesses{rightGuess: {"nil"}, wrongGuess: {"1"}}},
		{"lru", "SET a 1; SET b 2; MAXKEYS 1; SET c 3; DBSIZE", guesses{rightGuess: {"1", ":1"}, allowedGuess: {"2 keys"}, wrongGuess: {"3"}}},
		{"lru", "CONFIG SET maxmemory-policy allkeys-lfu; " + tie + "GET a", guesses{rightGuess: {"1"}, wrongGuess: {"nil"}}},
		{"expiry", "SET a 1 EX 5; WAIT 5000; GET a", guesses{rightGuess: {"nil"}, allowedGuess: {"1"}}},
		{"expiry", "SET a 1 PX 1300; TTL a", guesses{rightGuess: {"1"}, allowedGuess: {"2 s"}, wrongGuess: {"0", "3"}}},
		{"expiry", "SET a 1 PX 300; PTTL a", guesses{rightGuess: {"300 ms", "0.3 s"}, wrongGuess: {"300 s", "299", "-2"}}},
		{"expiry", "SET a 1 PX 17500; PTTL a", guesses{
			rightGuess: {"17,500", "17 500", "17\u202f500", "17'500", "17,500 ms.", "17,500.0", "17.5 s"},
			wrongGuess: {"1,7500", "175,00", "17, 500", "0,017,500", "17,500 s", "17.500"},
		}},
		{"expiry", "SET a 1 EX 1234567; TTL a", guesses{rightGuess: {"1,234,567", "1 234 567 s"}, wrongGuess: {"1234,567"}}},
		{"expiry", "SET a 1 EX 12; TTL a", guesses{wrongGuess: {"1,2", "1 2"}}},
		{"expiry", "RPUSH a 1 2; LRANGE a 0 -1", guesses{rightGuess: {"1,2", "1 2"}, wrongGuess: {"12"}}},
		{"expiry", "RPUSH a 17 500; LRANGE a 0 -1", guesses{rightGuess: {"17,500"}, wrongGuess: {"17500"}}},
	} {
		session := Load(Source{Script: lines(c.script), Lesson: c.lesson})
		for want, guesses := range c.guesses {
			for _, guess := range guesses {
				expect(t, c.script+" guessed as "+guess, session.Outcome(guess).Verdict, want)
			}
		}
	}
}

func TestOnlyTheSetupRunsBeforeAPrediction(t *testing.T) {
	for setup, want := range map[int]float64{-1: 0, 1: 1, 9: 2} {
		view := viewOf(Source{Script: "PUT a 1 5; NOW 9; GET a", Setup: &setup}, -1)
		expect(t, "steps", view["steps"], want)
		expect(t, "withheld", at(view, "withheld", "command"), "GET a")
	}
}
