package own

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/script"
)

var (
	endsInSeconds = regexp.MustCompile(`\d:\d\d:\d\d$`)
	thousandths   = regexp.MustCompile(`^\d{3}($|\D)`)
)

// mayEndATime is true of the unnamed column that a comma makes of the 007 in 09:58:00,007.
func (l layout) mayEndATime(column int) bool {
	return l.separator == ',' && l.header.cells == nil && column > 0 &&
		l.mostly(column-1, endsInSeconds.MatchString) && l.mostly(column, thousandths.MatchString)
}

// checkNoTimes refuses a log whose columns were not found. As a list, each of its times would be a key.
func checkNoTimes(text string) error {
	const sampleBytes = 8 << 10
	keys := readList(text[:min(len(text), sampleBytes)]).Keys
	times := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !dateOrClock.MatchString(key) })
	if len(times) == 0 || len(times)*20 < len(keys) {
		return nil
	}
	return GuessError{fmt.Errorf("it holds times such as %s, but no table was found: if they are keys, read it as a list of keys", script.Excerpt(times[0]))}
}

// dateOrClock is narrower than moment, which a key such as 10.0.1 or 12:34 would match.
var dateOrClock = regexp.MustCompile(`^\[?(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}\b|\d\d?:\d\d:\d\d($|[^:]))`)

// timeOrder finds the rows that have an earlier time than the row above.
type timeOrder struct {
	columns []int // one, or a date and then a time of day
	label   string
	// A date such as 2/1/2026 has two readings. Rows are out of order only if they are so in each.
	readings []*timeReading
}

type timeReading struct {
	parse  func(string) (float64, bool)
	latest float64
	early  tally
}

// timeOrder goes by the first column of dates, or else the first that is named as a time, or else the first of times.
func (l layout) timeOrder(keyColumn int) (order timeOrder) {
	times := l.columnsWhere(func(column int) bool { return column != keyColumn && l.isTime(column) })
	isMoment := func(column int) bool { return l.mostly(column, moment.MatchString) }
	isNamed := func(column int) bool { return timeName.MatchString(l.header.cell(column)) }
	if len(times) == 0 {
		return order
	}
	at := slices.IndexFunc(times, isMoment)
	if at < 0 {
		at = max(0, slices.IndexFunc(times, isNamed))
	}
	column := times[at]
	order.columns, order.label = []int{column}, l.labels()[column]
	if !strings.Contains(l.body[0].cell(column), ":") && isMoment(column) && isMoment(column+1) && strings.Index(l.body[0].cell(column+1), ":") <= 2 {
		order.columns = append(order.columns, column+1)
	}
	for _, parse := range timeParsers() {
		if first, ok := parse(order.timeOf(l.body[0])); ok {
			order.readings = append(order.readings, &timeReading{parse: parse, latest: first})
		}
	}
	return order
}

func timeParsers() []func(string) (float64, bool) {
	parsers := []func(string) (float64, bool){func(text string) (float64, bool) {
		number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return number, err == nil
	}}
	for _, date := range []string{"", "2006-1-2", "2006/1/2", "2.1.2006", "2/1/2006", "1/2/2006", "2/1/06", "1/2/06"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", " 15:04:05Z07:00", "T15:04:05", "T15:04:05Z07:00", " 3:04 PM", " 3:04:05 PM"} {
			parsers = append(parsers, func(text string) (float64, bool) {
				at, err := time.Parse(strings.TrimSpace(date+clock), text)
				return float64(at.UnixMicro()), err == nil
			})
		}
	}
	return parsers
}

func (o timeOrder) timeOf(r row) string {
	var cells []string
	for _, column := range o.columns {
		cells = append(cells, r.cell(column))
	}
	return strings.Join(cells, " ")
}

func (o timeOrder) follow(r row) {
	for _, reading := range o.readings {
		if at, ok := reading.parse(o.timeOf(r)); ok {
			if at < reading.latest {
				reading.early.add(r.line)
			}
			reading.latest = at
		}
	}
}

// sentence is empty, or starts with a space.
func (o timeOrder) sentence() string {
	if len(o.readings) == 0 {
		return ""
	}
	fewest := slices.MinFunc(o.readings, func(a, b *timeReading) int { return a.early.count - b.early.count })
	return fewest.early.disorder(", by column " + o.label)
}

// disorder is sentence for lines that are kept, but out of order.
func (o tally) disorder(evidence string) string {
	if o.count == 0 {
		return ""
	}
	lines := fmt.Sprintf(" Line %d goes", o.firstLine)
	if o.count > 1 {
		lines = fmt.Sprintf(" Line %d and %d more go", o.firstLine, o.count-1)
	}
	return lines + " back in time" + evidence + ". The lab does not sort them, and the results depend on their order."
}
