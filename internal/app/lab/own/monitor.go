package own

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/script"
)

// monitorLine matches the start of a line such as: 1798378507.383111 [0 127.0.0.1:51218] "get" "user:1"
// It captures the seconds, the milliseconds and the database. A client that is not redis-cli leaves a + in front.
var monitorLine = regexp.MustCompile(`^\+?(\d{1,12})\.(\d{3})\d* \[(\d+) .*?\] `)

// synonyms are the commands of Redis that the engine has under another name.
var synonyms = map[string]string{"UNLINK": "DEL", "HMSET": "HSET"}

func looksLikeMonitor(text string) bool {
	lines := 0
	for line := range strings.Lines(withLineFeeds(text)) {
		if _, isCommand := parseMonitorLine(line); isCommand {
			return true
		}
		if lines++; lines == sampleSize {
			break
		}
	}
	return false
}

// monitored is one command that a server ran.
type monitored struct {
	millis   int64
	database string
	args     []string
}

func parseMonitorLine(line string) (command monitored, ok bool) {
	line = strings.TrimSpace(line)
	match := monitorLine.FindStringSubmatch(line)
	if match == nil {
		return command, false
	}
	// Redis quotes the arguments as a script does.
	quoted := line[len(match[0]):]
	parsed := script.Parse(quoted)
	if !strings.HasPrefix(quoted, `"`) || parsed[0].Problem != "" {
		return command, false
	}
	millis, _ := strconv.ParseInt(match[1]+match[2], 10, 64) // 15 digits at most
	return monitored{millis, match[3], parsed[0].Args}, true
}

// readMonitor makes a script of the commands that touch keys. Its clock is Unix time, so that EXPIREAT keeps its meaning.
func readMonitor(text string) (Workload, error) {
	var workload Workload
	var unreadable, early tally
	var number int
	var clock int64
	for line := range strings.Lines(withLineFeeds(text)) {
		number++
		command, ok := parseMonitorLine(line)
		if !ok {
			if word := strings.Trim(line, "+ \t\r\n"); word != "" && word != "OK" {
				unreadable.add(number)
			}
			continue
		}
		args, places := command.args, keyPlaces(command.args)
		name := strings.ToUpper(args[0])
		if len(places) == 0 && !strings.HasPrefix(name, "FLUSH") {
			continue
		}
		for _, place := range places {
			if command.database != "0" { // each database has keys of its own
				args[place] = command.database + "\x00" + args[place]
			}
			workload.Keys = append(workload.Keys, args[place])
		}
		if command.millis < clock {
			early.add(number)
		}
		if command.millis > clock {
			wait := []string{"WAIT", strconv.FormatInt(command.millis-clock, 10)}
			workload.Commands, clock = append(workload.Commands, script.Command{Line: number, Args: wait}), command.millis
		}
		args[0] = cmp.Or(synonyms[name], name)
		workload.Commands = append(workload.Commands, script.Command{Line: number, Args: args})
	}
	if len(workload.Commands) == 0 {
		return workload, errors.New(`no line is a command with a key as MONITOR prints it, such as: 1700000000.000001 [0 127.0.0.1:50000] "GET" "a"`)
	}
	workload.Description = "Read as the output of Redis's MONITOR." + unreadable.sentence("not a whole line of MONITOR") + early.disorder("")
	return workload, nil
}
