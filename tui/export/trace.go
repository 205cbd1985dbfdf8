package export

import (
	"io"
	"strconv"
	"strings"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/tui/figure"
	"github.com/descent/descent/tui/text"
)

// Trace writes a CSV of every step up to the run's own: the step, the α of the step after it,
// J, and θ in the data's units. It holds no text of the user's, so no cell can be a formula.
func Trace(w io.Writer, run *engine.Run) error {
	line := []byte("step,alpha,cost")
	for j := range run.Position() {
		line = append(append(line, ','), strings.Replace(figure.Parameter(run, j), "θ", "theta", 1)...)
	}
	tested := run.HoldsOut()
	if tested {
		line = append(line, ",test_cost"...)
	}
	line = append(line, '\n')
	add := func(values ...float64) {
		for _, value := range values {
			line = append(line, ',')
			if text.Finite(value) {
				line = strconv.AppendFloat(line, value, 'g', -1, 64)
			}
		}
	}

	replay := run.Clone()
	for replay.Seek(0); ; replay.Advance(1) {
		line = strconv.AppendInt(line, int64(replay.Step()), 10)
		add(replay.StepRate(), replay.Cost())
		add(replay.Theta()...)
		if tested {
			add(replay.TestCost())
		}
		if _, err := w.Write(append(line, '\n')); err != nil || replay.Step() == run.Step() || replay.Ended() {
			return err
		}
		line = line[:0]
	}
}
