package readings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Demands is what an instructor asks beyond the lesson.
type Demands struct {
	commands []string
	readings []lesson.Reading
}

// The names of this package's checks.
const (
	CheckOneReading = "one-reading"
	CheckCommands   = "required-commands"
	CheckReadings   = "required-readings"
)

// Commands returns the optional commands that are required.
func (d Demands) Commands() []string { return slices.Compact(slices.Sorted(slices.Values(d.commands))) }

// ParseDemands reads optional commands, "all" for all of them, and readings as POINT=OPTION.
func ParseDemands(l *lesson.Lesson, require []string) (d Demands, err error) {
	for _, item := range strings.FieldsFunc(strings.Join(require, ","), func(r rune) bool { return r == ',' }) {
		name, option, isReading := strings.Cut(strings.ToLower(item), "=")
		name, option = strings.TrimSpace(name), strings.TrimSpace(option)
		command := strings.ToUpper(strings.Join(strings.Fields(name), "-"))
		switch {
		case isReading:
			err = d.addReading(l, name, option)
		case command == "ALL":
			d.commands = append(d.commands, l.Optional...)
		case slices.Contains(l.Optional, command), slices.Contains(l.Earlier, command):
			d.commands = append(d.commands, command)
		case !slices.Contains(l.Required, command):
			err = fmt.Errorf("cannot require %s: the %s lesson's checks use %s; a reading is given as POINT=OPTION", script.Quote(item),
				l.Name, strings.Join(l.Commands(), ", "))
		}
		if err != nil {
			return Demands{}, err
		}
	}
	return d, nil
}

func (d *Demands) addReading(l *lesson.Lesson, name, optionName string) error {
	var choices []string
	point, found := lesson.FindPoint(name)
	if !found || !l.LeavesOpen(point) {
		for _, p := range l.StatedPoints() {
			choices = append(choices, p.ID())
		}
		return fmt.Errorf("the %s lesson has no open point %s: it has %s", l.Name, script.Quote(name), strings.Join(choices, ", "))
	}
	option, found := point.FindOption(optionName)
	if !found {
		for _, o := range point.Options() {
			choices = append(choices, o.ID)
		}
		return fmt.Errorf("%s cannot be %s: it is one of %s", name, script.Quote(optionName), strings.Join(choices, ", "))
	}
	if slices.ContainsFunc(d.readings, func(other lesson.Reading) bool { return other.Point == point && other.Option != option }) {
		return fmt.Errorf("two different readings of %s are required", name)
	}
	d.readings = append(d.readings, lesson.Reading{Point: point, Option: option})
	return nil
}
