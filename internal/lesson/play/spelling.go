package play

import (
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/script"
)

// KeyName spells a key's name as a script would. A long one loses its middle, since names often share their start.
func KeyName(name string) string {
	const head, tail = 60, 40
	if len(name) <= head+tail {
		return script.Quote(name)
	}
	return script.Quote(strings.ToValidUTF8(name[:head], "") + "…" + strings.ToValidUTF8(name[len(name)-tail:], ""))
}

// Seconds spells a time in milliseconds, such as "1.5 s".
func Seconds(millis int64) string {
	sign, size := "", uint64(millis)
	if millis < 0 {
		sign, size = "-", -size
	}
	fraction := strings.TrimRight("."+strconv.FormatUint(1000+size%1000, 10)[1:], "0")
	return sign + strconv.FormatUint(size/1000, 10) + strings.TrimSuffix(fraction, ".") + " s"
}
