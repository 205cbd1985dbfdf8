package screen

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/coach"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/jobs"
	"github.com/descent/descent/tui/lab"
	"github.com/descent/descent/tui/text"
)

// A sheet is the table, with a summary over each column.
type sheet struct {
	*lab.Lab
	column, left, top int // the chosen column, and the first column and row in view
	firstNote         int
	summaries         []datasets.Summary // nil until worked out
	summarising       jobs.Memo[*datasets.Table]
	columns           image.Rectangle // where they were drawn
	width             int             // of each
}

// columns is the table, the choice of columns, and the notes on what was left out or guessed.
func columns(l *lab.Lab) *Screen {
	t := &sheet{Lab: l}
	choose := func(role datasets.Role) func() {
		return func() {
			if table := l.Source.Table; table != nil {
				l.Choose(clamp(t.column, 0, len(table.Columns)-1), role)
			}
		}
	}
	table := &Pane{Name: "table", Draw: t.draw, Enter: choose(datasets.Feature), Target: choose(datasets.Target)}
	table.Scroll = func(rows int) { t.top += rows }
	table.Move = func(dx, dy int) { t.column, t.top = t.column+dx, t.top+dy }
	table.Click = func(at image.Point) {
		if !at.In(t.columns) {
			return
		}
		was := t.column
		t.column = t.left + (at.X-t.columns.Min.X)/t.width
		if t.column == was {
			table.Enter()
		}
	}
	notes := &Pane{Name: "notes", Draw: t.drawNotes, Scroll: func(rows int) { t.firstNote += rows }}

	s := &Screen{Title: "Data", Panes: []*Pane{table, notes}, Prepare: t.summarise, Advice: t.advice}
	s.arrange = func(area image.Rectangle) []place {
		lines := 0
		for _, note := range t.notes() {
			lines += len(text.Wrap(note, area.Dx()-4))
		}
		top, bottom := cutTop(area, area.Dy()-min(lines+2, area.Dy()/3))
		return []place{{table, top}, {notes, bottom}}
	}
	return s
}

// summarise makes sure that each column of the table has been summarised.
func (t *sheet) summarise() {
	table := t.Source.Table
	if table == nil || !t.summarising.Stale(table) {
		return
	}
	t.summaries = nil
	t.Jobs.Do(&t.summarising.Lane, table.Rows*len(table.Columns) > 100_000, func(context.Context) (func(), error) {
		summaries := make([]datasets.Summary, len(table.Columns))
		for i, column := range table.Columns {
			summaries[i] = column.Summarise()
		}
		return func() { t.summaries = summaries }, nil
	})
}

func (t *sheet) advice() coach.Advice {
	table := t.Source.Table
	if table == nil {
		return coach.NeedsData
	}
	i := clamp(t.column, 0, len(table.Columns)-1)
	name, use := text.Cut(table.Columns[i].Name, 50), t.Source.Selection.Uses[i]
	switch {
	case use.Role == datasets.Target && t.Source.Selection.Guessed:
		return coach.Say("%s is the target, as the last numeric column. To predict another, go to it and press [y].",
			name)
	case use.Role == datasets.Target:
		return coach.Say("%s is the target, which the model predicts. [←] [→] choose another column.", name)
	case use.Role == datasets.Feature:
		return coach.Say("%s is a feature. Press [enter] to leave it out, or [y] to predict it instead.", name)
	case table.Columns[i].Kind == datasets.Date:
		return coach.Say("%s holds dates. Press [enter] to use it as a feature, in days from the earliest.", name)
	case table.Columns[i].Kind == datasets.Text:
		return coach.Say("%s is left out (%s). Press [enter] to use it, as a 0/1 feature for each value but the first.",
			name, use.Why)
	}
	return coach.Say("%s is left out (%s). Press [enter] to use it as a feature, or [y] to predict it.", name, use.Why)
}

func (t *sheet) draw(c chart.Canvas, focused bool) {
	table := t.Source.Table
	if table == nil {
		c.Draw(chart.Figure{Title: "Table", Empty: figure.NeedsRows.Unmet(t.Run)}, focused)
		return
	}
	const header = 5
	gutter := len(text.Count(table.Rows)) + 1
	t.width = clamp((c.Width()-3-gutter)/len(table.Columns), 14, 22)
	across := clamp((c.Width()-3-gutter)/t.width, 1, len(table.Columns))
	t.width = clamp((c.Width()-3-gutter)/across, 1, 22)
	down := clamp(c.Height()-2-header, 0, table.Rows)
	t.column, t.top = clamp(t.column, 0, len(table.Columns)-1), clamp(t.top, 0, table.Rows-down)
	t.left = clamp(clamp(t.left, t.column-across+1, t.column), 0, len(table.Columns)-across)

	note := fmt.Sprintf("column %d of %s · rows %s–%s of %s", t.column+1, text.Count(len(table.Columns)),
		text.Count(t.top+1), text.Count(t.top+down), text.Count(table.Rows))
	c = c.Box("Table", note, focused)
	c.Part(0, header-1, c.Width(), 1).Fill("─", chart.Faint)
	for y := range down {
		c.Right(gutter, header+y, text.Count(t.top+y+1), chart.Faint)
	}
	t.columns = c.Part(gutter, 0, across*t.width, c.Height()).Area
	var names []string
	for _, column := range table.Columns {
		names = append(names, column.Name)
	}
	for k := range across {
		t.drawColumn(c.Part(gutter+k*t.width+1, 0, t.width-1, header+down), names, t.left+k, header)
	}
	if t.left > 0 {
		c.Glyph(0, 0, "◂", chart.Accent)
	}
	if t.left+across < len(table.Columns) {
		c.Glyph(c.Width()-1, 0, "▸", chart.Accent)
	}
}

func (t *sheet) drawColumn(c chart.Canvas, names []string, i, header int) {
	column, use := t.Source.Table.Columns[i], t.Source.Selection.Uses[i]
	role, style, cells := use.Why, chart.Muted, chart.Muted
	switch use.Role {
	case datasets.Feature:
		role, style, cells = "feature", chart.Data, chart.Plain
	case datasets.Target:
		role, style, cells = "target", chart.Accent, chart.Plain
	}
	name, emphasis := text.Cut(column.Name, c.Width(), names...), chart.Bold
	if i == t.column {
		emphasis |= chart.Reverse
		c.Part(0, header-1, c.Width(), 1).Fill("━", chart.Accent)
	}
	c.Right(c.Width(), 0, name, style|emphasis)
	if kind := column.Kind.String(); role != kind && len(kind+role)+2 <= c.Width() {
		role = kind + ", " + role
	}
	c.Right(c.Width(), 1, role, style)
	if t.summaries != nil {
		drawSummary(c.Part(0, 2, c.Width(), 2), column, t.summaries[i], style)
	}
	for y := header; y < c.Height(); y++ {
		if cell := column.Cell(t.top + y - header); cell != "" {
			c.Right(c.Width(), y, cell, cells)
		} else {
			c.Right(c.Width(), y, "missing", chart.Faint)
		}
	}
}

// drawSummary is a column's histogram over its range.
func drawSummary(c chart.Canvas, column *datasets.Column, s datasets.Summary, style chart.Style) {
	bins := s.Histogram
	for len(bins) > max(c.Width(), 1) {
		var merged []int
		for pair := range slices.Chunk(bins, 2) {
			merged = append(merged, pair[0]+pair[len(pair)-1]*(len(pair)-1))
		}
		bins = merged
	}
	for k, count := range bins {
		if count > 0 {
			c.Glyph(c.Width()-len(bins)+k, 0, chart.Bar(float64(count)/float64(slices.Max(bins))), style)
		}
	}
	switch half := (c.Width() - 2) / 2; {
	case column.Kind == datasets.Number && text.Finite(s.Min):
		c.Right(c.Width(), 1, text.Within(s.Min, 4, half)+".."+text.Within(s.Max, 4, half), chart.Muted)
	case s.Distinct > 0:
		c.Right(c.Width(), 1, text.Plural(s.Distinct, "value"), chart.Muted)
	}
}

func (t *sheet) notes() []string {
	if t.Source.Table == nil {
		return []string{"None."}
	}
	notes := slices.Clone(t.Source.Selection.Notes)
	var unchosen []string
	for i, use := range t.Source.Selection.Uses {
		if use.Why == datasets.NotChosen {
			unchosen = append(unchosen, t.Source.Table.Columns[i].Name)
		}
	}
	if unchosen != nil {
		notes = append(notes, "not chosen: "+text.Names(unchosen))
	}
	if edits := t.Source.Edits; edits > 0 {
		points := text.Plural(edits, "point")
		notes = append(notes, "the fit has "+points+" added or removed in memory, which the table does not show")
	}
	if rank := coach.Rank(t.Run.Bowl); rank != "" {
		notes = append(notes, rank)
	}
	if len(notes) == 0 {
		return []string{"None: every row and column is in use."}
	}
	return notes
}

func (t *sheet) drawNotes(c chart.Canvas, focused bool) {
	var lines []string
	for _, note := range t.notes() {
		lines = append(lines, c.Inset(2, 0).Wrap(note)...)
	}
	more := ""
	if len(lines) > c.Height()-2 {
		more = text.Keys("[tab], then [↑↓] for more")
	}
	c = c.Box("Notes", more, focused).Inset(1, 0)
	t.firstNote = clamp(t.firstNote, 0, len(lines)-c.Height())
	for y, line := range lines[min(t.firstNote, len(lines)):] {
		c.Text(0, y, line, chart.Plain)
	}
}
