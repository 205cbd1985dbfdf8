package datasets

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/descent/descent/datasets/cells"
	"github.com/descent/descent/datasets/message"
)

const secondsPerDay = 24 * 60 * 60

// Dates relates a feature that counts days to the dates that it stands for.
type Dates struct {
	Origin time.Time // day 0, which is the earliest date in the rows in use; in UTC
	order  string    // of the file's dates, if they show one
}

// Days reads a typed date, such as 2024-01-31 or one in the form that the file has.
func (d *Dates) Days(typed string) (float64, error) {
	seconds, ok := cells.NewDateReader(d.order).Seconds(strings.TrimSpace(typed))
	if !ok {
		return 0, optionErrorf("%s is not a date such as %s", message.Quote(typed), d.Format(0))
	}
	return (seconds - d.origin()) / secondsPerDay, nil
}

// Format writes a number of days as 2024-01-31, with the time of day unless that is midnight.
func (d *Dates) Format(days float64) string { return cells.FormatDate(d.origin() + days*secondsPerDay) }

func (d *Dates) origin() float64 { return float64(d.Origin.UnixMicro()) / 1e6 }

// seconds returns each row's date in seconds since 1970, and the order that the dates have.
func (c *Column) seconds() ([]float64, string, error) {
	seconds, order, fault := c.cells.Dates(c.dateOrder)
	if fault != nil {
		return nil, "", c.locate(fault)
	}
	return seconds, order, nil
}

// dates finds the earliest date in some rows.
func (c *Column) dates(rows rowSet) (*Dates, error) {
	seconds, order, err := c.seconds()
	if err != nil {
		return nil, err
	}
	earliest := slices.Min(rows.pick(seconds))
	return &Dates{time.UnixMicro(int64(math.Round(1e6 * earliest))).UTC(), order}, nil
}

// days counts the dates in some rows from an origin. Where they allow two orders, the origin's file settles it.
func (c *Column) days(from *Dates, rows rowSet) ([]float64, error) {
	seconds, _, err := c.seconds()
	if err != nil {
		ordered := *c
		ordered.dateOrder = from.order
		seconds, _, err = ordered.seconds()
	}
	if err != nil {
		return nil, err
	}
	days := rows.pick(seconds)
	for i := range days {
		days[i] = (days[i] - from.origin()) / secondsPerDay
	}
	return days, nil
}
