package engine_test

import (
	"fmt"
	"log"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/linear"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
)

func Example() {
	problem := &engine.Problem{Data: &linear.Data{
		Features: []string{"x"}, X: [][]float64{{1, 2, 3}},
		Target: "y", Y: []float64{10, 17, 24},
	}}
	settings := engine.Defaults()
	settings.Scaling, settings.Alpha, settings.Start = linear.None, 0.02, []float64{1, 3}
	run, err := problem.Start(settings)
	if err != nil {
		log.Fatal(err)
	}
	run.Advance(500)
	fmt.Printf("%.4f\n", run.Theta())
	run.Seek(1) // back again, exactly
	fmt.Printf("%.4f\n", run.Theta())
	run.Finish()
	fmt.Printf("%.4f %s\n", run.Theta(), run.Diagnose().Status)
	// Output:
	// [2.9395 7.0266]
	// [1.2000 3.4533]
	// [3.0000 7.0000] converged
}

func ExampleRace() {
	ravine, err := surface.New("x^2 + 25*y^2")
	if err != nil {
		log.Fatal(err)
	}
	problem, settings := &engine.Problem{Function: ravine}, engine.Defaults()
	settings.Start = []float64{2, 1}
	var race engine.Race
	for _, settings.Solver = range []*solver.Rule{solver.GD, solver.Newton} {
		run, err := problem.Start(settings)
		if err != nil {
			log.Fatal(err)
		}
		race.Runs = append(race.Runs, run)
	}
	race.Finish()
	winner := race.Runs[race.Ranking()[0]]
	fmt.Println(winner.Solver.Name, race.Score(winner))
	// Output: newton 1
}
