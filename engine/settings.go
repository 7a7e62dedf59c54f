package engine

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// config holds what CONFIG SET changes.
type config struct {
	policy        *policy
	maxBytes      int
	samples       int
	logFactor     int
	decayMinutes  int
	activeExpire  bool
	repeatPercent int
}

func defaultConfig() config {
	return config{policy: &policies[0], samples: 5, logFactor: 10, decayMinutes: 1, repeatPercent: 25}
}

// Setting describes one name that CONFIG GET and CONFIG SET take.
type Setting struct {
	Name, Summary string
	// value is what CONFIG GET answers.
	value string
	// Choices holds the words that it may be set to. It is empty for a number.
	Choices []string

	// set returns what is wrong with the word, in Redis's terms, or "".
	set func(word string) string
}

// Settings returns every setting.
func Settings() []Setting {
	defaults := defaultConfig()
	return defaults.settings()
}

func (c *config) settings() []Setting {
	return []Setting{
		switchSetting("active-expire", &c.activeExpire, "Run the sampled expiry cycle as the clock moves."),
		numberSetting("active-expire-threshold", &c.repeatPercent, 0, 100, "A cycle repeats at once if more than this percentage of its sample was dead."),
		bytesSetting("maxmemory", &c.maxBytes, "The most estimated bytes that the keys may take, such as 4000 or 2mb; 0 means no limit."),
		policySetting("maxmemory-policy", &c.policy, "Which key goes when maxmemory or MAXKEYS leaves no room."),
		numberSetting("maxmemory-samples", &c.samples, 1, maxSamples, "How many keys a sampling policy draws for each eviction."),
		numberSetting("lfu-log-factor", &c.logFactor, 0, math.MaxInt32, "The higher it is, the more uses it takes to raise a key's LFU counter."),
		numberSetting("lfu-decay-time", &c.decayMinutes, 0, math.MaxInt32, "The idle minutes that take 1 from a key's LFU counter; 0 means never."),
	}
}

func switchSetting(name string, on *bool, summary string) Setting {
	value := "no"
	if *on {
		value = "yes"
	}
	return Setting{name, summary, value, []string{"yes", "no"}, func(word string) string {
		if *on = lower(word) == "yes"; !*on && lower(word) != "no" {
			return "argument must be 'yes' or 'no'"
		}
		return ""
	}}
}

func numberSetting(name string, number *int, least, most int64, summary string) Setting {
	return Setting{name, summary, strconv.Itoa(*number), nil, func(word string) string {
		n, ok := parseInt(word)
		switch {
		case !ok:
			return "argument couldn't be parsed into an integer"
		case n < least || n > most:
			return "argument must be between " + strconv.FormatInt(least, 10) + " and " + strconv.FormatInt(most, 10) + " inclusive"
		}
		*number = int(n)
		return ""
	}}
}

func bytesSetting(name string, bytes *int, summary string) Setting {
	return Setting{name, summary, strconv.Itoa(*bytes), nil, func(word string) string {
		units := map[string]int{"": 1, "b": 1, "k": 1e3, "kb": 1 << 10, "m": 1e6, "mb": 1 << 20, "g": 1e9, "gb": 1 << 30}
		suffix := strings.TrimLeft(word, "0123456789")
		n, err := strconv.Atoi(strings.TrimSuffix(word, suffix))
		unit, known := units[lower(suffix)]
		if err != nil || !known || n > math.MaxInt/unit {
			return "argument must be a memory value"
		}
		*bytes = n * unit
		return ""
	}}
}

func policySetting(name string, chosen **policy, summary string) Setting {
	names := make([]string, len(policies))
	for i := range policies {
		names[i] = policies[i].name
	}
	return Setting{name, summary, (*chosen).name, names, func(word string) string {
		i := slices.Index(names, lower(word))
		if i < 0 {
			return "argument(s) must be one of the following: " + strings.Join(names, ", ")
		}
		*chosen = &policies[i]
		return ""
	}}
}
