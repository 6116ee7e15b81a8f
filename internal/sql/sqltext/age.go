package sqltext

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

const day = 24 * time.Hour

var (
	unitLengths = map[string]time.Duration{
		"millisecond": time.Millisecond, "second": time.Second, "sec": time.Second, "s": time.Second,
		"minute": time.Minute, "min": time.Minute, "m": time.Minute, "hour": time.Hour, "hr": time.Hour, "h": time.Hour,
		"day": day, "d": day, "week": 7 * day, "w": 7 * day, "month": 30 * day, "mon": 30 * day, "year": 365 * day,
	}
	intervalPart  = regexp.MustCompile(`([-+]?\d+(?:\.\d+)?)\s*([a-z]+)`)
	intervalClock = regexp.MustCompile(`(\d+):(\d\d)(?::(\d\d))?$`)
)

func unitLength(name string) time.Duration {
	if length, ok := unitLengths[name]; ok || len(name) < 3 {
		return length
	}
	return unitLengths[strings.TrimSuffix(name, "s")]
}

// moment is a sum: clocks*now + columns*column + offset + number*unit.
type moment struct {
	clocks, columns int
	offset          float64 // nanoseconds
	number          float64
	unit            time.Duration // of a bare number, which the clock decides
}

func (m moment) plus(other moment, sign int) moment {
	return moment{
		m.clocks + sign*other.clocks, m.columns + sign*other.columns,
		m.offset + float64(sign)*other.offset, m.number + float64(sign)*other.number, max(m.unit, other.unit),
	}
}

// noteAge records a comparison that comes down to column <> now - constant.
func (q *query) noteAge(left, right tokens, operator Operator) {
	if operator != Less && operator != Greater {
		return
	}
	a, okLeft := readMoment(left)
	b, okRight := readMoment(right)
	d := a.plus(b, -1)
	if !okLeft || !okRight || d.clocks*d.columns != -1 {
		return
	}
	const longest = float64(1 << 62)
	age := time.Duration(max(0, min(longest, (d.offset+d.number*float64(d.unit))*float64(d.columns))))
	if (operator == Greater) == (d.columns > 0) {
		q.younger = max(q.younger, age)
	} else {
		q.older = max(q.older, age)
	}
}

// readMoment reads a sum of clocks, columns and constant intervals.
func readMoment(l tokens) (moment, bool) {
	l = bare(l)
	var sum moment
	sign, start := 1, 0
	for i := 0; i <= len(l); i++ {
		if endsTerm := i == len(l) || l[i].Is("+", "-") && endsOperand(l.At(i-1)); !endsTerm {
			continue
		}
		term, ok := readProduct(l[start:i])
		if !ok {
			return moment{}, false
		}
		sum, start = sum.plus(term, sign), i+1
		if sign = 1; l.At(i).Is("-") {
			sign = -1
		}
	}
	return sum, true
}

func readProduct(l tokens) (moment, bool) {
	factors := l.Split("*")
	if len(factors) == 1 {
		return readTerm(l)
	}
	product, interval := 1.0, 0.0
	for _, factor := range factors {
		m, ok := readTerm(factor)
		switch {
		case !ok || m.clocks != 0 || m.columns != 0:
			return moment{}, false
		case m.offset != 0:
			interval = m.offset
		default:
			product *= m.number
		}
	}
	if interval != 0 {
		return moment{offset: product * interval}, true
	}
	return moment{number: product}, len(factors) > 0
}

func readTerm(l tokens) (moment, bool) {
	l, _, _ = l.Cut("at", "time", "zone")
	if l.Take("interval") {
		text, ok := literal(l)
		if n := len(l); !ok && n > 0 { // INTERVAL 1 DAY
			text, ok = literal(l[:n-1])
			text += l[n-1].Text
		}
		return readInterval(text, ok)
	}
	if text, ok := literal(l); ok {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return moment{number: n}, true
		}
		if strings.EqualFold(text, "now") {
			return moment{clocks: 1}, true
		}
		return readInterval(text, true)
	}
	if len(l) == 1 && l[0].Kind == sqltoken.Parens {
		return readMoment(l[0].Items)
	}
	l = bare(l)
	switch name, args := call(l); {
	case len(l) == 1 && isColumn(l[0]):
		return moment{columns: 1}, true
	case len(l) == 1 && l.Starts("current_date"):
		return moment{clocks: 1, unit: day}, true
	case len(l) == 1:
		return moment{clocks: 1}, isClock(l)
	default:
		return readTimeCall(name, args)
	}
}

func readTimeCall(name string, args []tokens) (moment, bool) {
	switch name {
	case "make_interval":
		var text strings.Builder
		for _, arg := range args {
			amount, ok := literal(arg.From(2))
			if !ok {
				return moment{}, false
			}
			text.WriteString(amount + arg[0].Text + " ")
		}
		return readInterval(text.String(), true)
	case "date_sub", "subdate":
		return sumArguments(args, -1, 0)
	case "date_add", "adddate", "datetime", "date":
		return sumArguments(args, 1, 0)
	case "unixepoch", "unix_timestamp":
		return sumArguments(args, 1, time.Second)
	case "julianday":
		return sumArguments(args, 1, day)
	case "strftime", "timezone":
		return sumArguments(args[1:], 1, time.Second)
	case "extract":
		if arg := args[0]; arg.Take("epoch", "from") {
			return sumArguments([]tokens{arg}, 1, time.Second)
		}
	}
	return moment{clocks: 1}, clockFunctions[name]
}

// sumArguments reads a time and the shifts that follow it. No time means now.
func sumArguments(args []tokens, sign int, unit time.Duration) (moment, bool) {
	if len(args) == 0 || len(args[0]) == 0 {
		return moment{clocks: 1, unit: unit}, true
	}
	sum, ok := readMoment(args[0])
	for _, arg := range args[1:] {
		if text, _ := literal(arg); text == "localtime" || text == "utc" {
			continue
		}
		shift, isShift := readMoment(arg)
		sum, ok = sum.plus(shift, sign), ok && isShift
	}
	return sum.plus(moment{unit: unit}, 1), ok
}

// readInterval reads "1 day 12 hours", "-30 minutes" or "24:00:00".
func readInterval(text string, isConstant bool) (moment, bool) {
	var m moment
	add := func(amount string, unit time.Duration) {
		n, _ := strconv.ParseFloat(amount, 64) // the patterns admit only numbers and ""
		m.offset += n * float64(unit)
	}
	for _, part := range intervalPart.FindAllStringSubmatch(strings.ToLower(text), -1) {
		add(part[1], unitLength(part[2]))
	}
	if clock := intervalClock.FindStringSubmatch(text); clock != nil && !strings.Contains(text, "-") {
		add(clock[1], time.Hour)
		add(clock[2], time.Minute)
		add(clock[3], time.Second)
	}
	return m, isConstant && m.offset != 0
}

// isClock reports whether l starts by reading the current time.
func isClock(l tokens) bool {
	first := l.At(0)
	if !isCall(l) {
		return first.Kind == sqltoken.Word && clockWords[first.Text]
	}
	args := l[1].Items
	switch name := first.Name(); name {
	case "datetime", "date", "time", "julianday", "unixepoch", "unix_timestamp":
		return len(args) == 0 || isNow(args[0])
	case "strftime":
		return len(args) == 1 || isNow(args.At(2))
	default:
		return clockFunctions[name] || clockWords[name]
	}
}

func isNow(t token) bool {
	return (t.Kind == sqltoken.String || t.Kind == sqltoken.Quoted) && strings.EqualFold(t.Text, "now")
}
