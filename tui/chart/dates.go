package chart

import (
	"math"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// dateTicks are at the starts of years, months, days, or round times of day.
func (a Axis) dateTicks(n int) (ticks []Tick) {
	place, origin := a.Placer(), float64(a.Origin.Unix())
	add := func(t time.Time, layout string) {
		if at := place((float64(t.Unix()) - origin) / secondsPerDay); at >= 0 && at <= 1 {
			ticks = append(ticks, Tick{at, t.Format(layout)})
		}
	}
	first, days := origin+a.Min*secondsPerDay, (a.Max-a.Min)/float64(n)
	if days > 15 {
		months, layout := atLeast(days/30, 1, 2, 3, 6), "2006-01"
		if months == 0 {
			months, layout = 12*max(int(RoundStep(days/365)), 1), "2006"
		}
		start := time.Unix(int64(first), 0).UTC()
		for k := range n + 3 {
			month := ((12*start.Year()+int(start.Month())-1)/months + k) * months
			add(time.Date(0, time.Month(month+1), 1, 0, 0, 0, 0, time.UTC), layout)
		}
		return ticks
	}
	seconds, layout := atLeast(days*secondsPerDay, 1, 5, 15, 30), time.TimeOnly
	if seconds == 0 {
		seconds, layout = 60*atLeast(days*24*60, 1, 5, 15, 30, 60, 180, 360, 720), "15:04"
	}
	if seconds == 0 {
		seconds = secondsPerDay * atLeast(days, 1, 2, 7, 15)
	}
	for k := range n + 2 {
		t := time.Unix((int64(math.Floor(first/float64(seconds)))+int64(k))*int64(seconds), 0).UTC()
		if t.Unix()%secondsPerDay == 0 {
			add(t, time.DateOnly)
		} else {
			add(t, layout)
		}
	}
	return ticks
}

// atLeast returns the first choice that is at least x, or 0.
func atLeast(x float64, choices ...int) int {
	for _, choice := range choices {
		if float64(choice) >= x {
			return choice
		}
	}
	return 0
}
