package engine_test

import (
	"fmt"
	"log"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/solver"
	"github.com/descent/descent/engine/surface"
)

func Example() {
	problem := &engine.Problem{Data: &data.Data{
		Features: []string{"x"}, X: [][]float64{{1, 2, 3}},
		Target: "y", Y: []float64{10, 17, 24},
	}}
	settings := engine.Defaults()
	settings.Scaling, settings.Alpha, settings.Start = data.None, 0.02, []float64{1, 3}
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
	problem, settings := &engine.Problem{Objective: ravine}, engine.Defaults()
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

// quartic has J and its gradient, and nothing else.
type quartic struct{}

func (quartic) Eval(theta, gradient []float64) (cost float64) {
	for j, t := range theta {
		off := t - float64(j)
		cost, gradient[j] = cost+off*off*(1+off*off), off*(2+4*off*off)
	}
	return cost
}

func ExampleProblem_objective() {
	problem, settings := &engine.Problem{Objective: quartic{}}, engine.Defaults()
	settings.Start, settings.Alpha, settings.Iters = []float64{1, 0, 1}, 0.05, 500
	for _, settings.Solver = range []*solver.Rule{solver.Momentum, solver.CG, solver.Newton} {
		run, err := problem.Start(settings)
		if err != nil {
			fmt.Println(err)
			continue
		}
		run.Finish()
		fmt.Printf("%.4f\n", run.Theta()[1:])
	}
	// Output:
	// [1.0000 2.0000]
	// [1.0000 2.0000]
	// newton needs a Hessian, which this cost does not have: use --solver gd or cg
}
