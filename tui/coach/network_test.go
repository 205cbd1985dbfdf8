package coach_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/descent/descent/engine"
	"github.com/descent/descent/engine/data"
	"github.com/descent/descent/engine/network"
	"github.com/descent/descent/tui/coach"
	"gonum.org/v1/gonum/floats"
)

func init() {
	maps.Copy(claims, networkClaims)
	maps.Copy(examples, map[string][]string{
		"circle": {"a network is ready", "6 hidden units in 2 layers"},
		"houses --hidden 4 --scale none --step 9999":            {"a network is unscaled", "--scale std."},
		"houses --hidden 4 --scale none --alpha 1e-9 --step 60": {"a network is unscaled", "--alpha auto"},
		"circle --step 50":              {"a network learns", "Accuracy"},
		"circle --step 99999":           {"a network has learned"},
		"moons --hidden 1 --step 99999": {"a network has levelled", "may not be the least"},
		"circle --hidden 4,4,4,4 --activation sigmoid --step 500":             {"fading gradients", "tanh"},
		"circle --init small --step 1000":                                     {"fading gradients", "--init auto"},
		"houses --hidden 4 --alpha 1e-6 --step 100":                           {"a network crawls", "--alpha"},
		"flowers --hidden 4,4 --alpha 20 --step 500":                          {"saturated units", "--alpha"},
		"wave --hidden 8 --activation relu --alpha 1 --step 30":               {"dead units", "--alpha"},
		"heights --solver sgd --alpha 1 --step 30":                            {"rows overshoot"},
		"circle --alpha 0.02 --step 50":                                       {"a network is on a plateau"},
		"circle --iters 20 --step 20":                                         {"a network has stopped"},
		"circle --init zeros --step 50":                                       {"twin units", "--init auto"},
		"moons --activation linear":                                           {"linear layers", "a line"},
		"circle --init large --step 1":                                        {"saturated units", "--init auto"},
		"houses --hidden 4 --scale none --alpha 1e-9 --step 3":                {"saturated units", "--scale std"},
		"circle --hidden 4,4,4,4,4 --activation sigmoid --alpha 1 --step 1":   {"fading gradients", "tanh"},
		"wave --hidden 4,4 --activation relu --alpha 1.5 --seed 2 --step 300": {"a dead layer"},
		"wave --hidden 8,8 --alpha 0.2 --step 7000":                           {"the edge of stability"},
		"wave --hidden 8,8 --alpha 0.2 --step 1200":                           {"the edge of stability"},
		"line --hidden 6 --solver lbfgs --step 9999":                          {"a network fits exactly"},
		"wave --hidden 8 --alpha 9 --step 9":                                  {"a network blows up"},
		"houses --hidden 16,16 --holdout 0.4 --solver adam --step 3000":       {"a network overfits", "--iters"},
	})
	for _, example := range [][]string{
		{"houses --hidden 6,6 --activation linear --scale none --step 40", "linear layers"},
		{"houses --hidden 6,6 --scale none --iters 40 --step 40", "a network is unscaled", "--scale std"},
		{"exams --hidden 2 --solver adam --step 99999", "saturated units", "lie on"},
		{"xor --activation relu --step 9999", "rows are switched off", "tanh"},
		{"wave --hidden 4 --activation linear --solver adam --alpha 20 --step 2", "a network is thrown up", "--alpha"},
		{"houses --hidden 4 --activation linear --scale none --alpha 0.3 --step 2", "a network blows up", "--scale"},
		{"houses --hidden 16,16 --holdout 0.3 --solver adam --step 99999", "a network overfits"},
		{"houses --hidden 6,6,6 --init large --activation relu --step 2000", "large first weights", "--init auto"},
		{"circle --hidden 8,8 --activation relu --penalty lasso --lambda 3 --step 99999", "a network has levelled"},
		{"sparse --drop 1,7 --hidden 64 --lambda 0 --holdout 0.4 --seed 6 --solver adam --step 100",
			"a network memorises"},
		{"line --hidden 1 --activation relu --init large --seed 2", "large first weights"},
		{"wave --hidden 1 --init zeros --lambda 0.1 --step 150", "fading gradients", "--init auto"},
		{"circle --solver adam --alpha 1e-6 --step 1000", "a network crawls", "--alpha 0.01"},
		{"sparse --hidden 4 --step 99999", "penalised away", "--lambda 0.3"},
		{"wave --hidden 6 --lambda 9 --step 99999", "λ holds a network back", "--lambda 0.2"},
		{"wave --hidden 2 --alpha 0.7 --iters 900 --step 900", "α holds a network back", "--alpha 0.2"},
	} {
		examples[example[0]] = example[1:]
	}
}

// sweepNetworks visits seeded moments of networks, well and badly set up.
func sweepNetworks(t *testing.T, visit func(t *testing.T, m moment)) {
	seeds, _ := strconv.Atoi(os.Getenv("DESCENT_RANDOM_SEEDS"))
	random := rand.New(rand.NewPCG(1, 0))
	look := func(step int, words ...string) {
		o := sceneOf(t, words...)
		m := momentOf(t, problemOf(t, o), o, step)
		m.MeasureLimits(100_000_000)
		m.Advice = coach.Run(m.Run, m.Diagnose(), false)
		visit(t, m)
	}
	look(2000, "spiral")
	look(1e9, "spiral", "--hidden", "4,4,4,4,4,4,4,4")
	if os.Getenv("DESCENT_THOROUGH") != "" {
		look(1e9, "circle", "--hidden", "64,64")
	}
	for range 60 * max(seeds, 2) {
		words := []string{pick(random, "circle", "xor", "moons", "wave", "wave", "houses", "flowers", "line"),
			"--hidden", pick(random, "1", "4", "4,2", "6,6", "3,3,3,3"), "--seed", fmt.Sprint(random.IntN(9))}
		for _, flag := range [][]string{
			{"--activation", "relu", "relu", "sigmoid", "linear"}, {"--init", "zeros", "small", "large"},
			{"--alpha", "0.01", "0.3", "1", "3", "30"}, {"--solver", "adam", "momentum", "minibatch", "adamw", "lbfgs"},
			{"--holdout", "0.3"}, {"--scale", "none"}, {"--lambda", "0.1", "5"}, {"--iters", "40", "600"},
			{"--batch", "8"}, {"--warmup", "30", "500"}, {"--schedule", "step", "cosine"},
		} {
			if random.IntN(4) == 0 {
				words = append(words, flag[0], pick(random, flag[1:]...))
			}
		}
		if slices.Contains(words, "--schedule") {
			words = append(words, "--iters", "800")
		}
		look(pick(random, 0, 1, 10, 40, 150, 600, 2000), words...)
	}
}

// hiddenOutputs works out each unit of a layer on every row, by hand from θ in the data's units.
func hiddenOutputs(run *engine.Run, layer int) (byUnit [][]float64) {
	byUnit = make([][]float64, run.Hidden[layer])
	for i := range run.Data.Train.Rows() {
		theta, a := run.Theta(), run.Data.Train.Row(i)
		for _, units := range run.Hidden[:layer+1] {
			var z []float64
			for range units {
				z, theta = append(z, theta[0]+floats.Dot(theta[1:1+len(a)], a)), theta[1+len(a):]
			}
			run.Activation.Apply(z, make([]float64, 3*units))
			a = z
		}
		for unit := range byUnit {
			byUnit[unit] = append(byUnit[unit], a[unit])
		}
	}
	return byUnit
}

func allHiddenOutputs(run *engine.Run) (byUnit [][]float64) {
	for layer := range run.Hidden.Units() {
		byUnit = append(byUnit, hiddenOutputs(run, layer)...)
	}
	return byUnit
}

func areTwins(run *engine.Run, layer int) bool {
	return len(slices.CompactFunc(hiddenOutputs(run, layer), slices.Equal)) == 1
}

func countDead(byUnit [][]float64) int {
	return len(slices.DeleteFunc(byUnit, func(a []float64) bool { return floats.Norm(a, 1) > 0 }))
}

// flatShare counts the outputs within half a percent of either end of the activation's range, from its middle.
func flatShare(run *engine.Run) float64 {
	all, f := slices.Concat(allHiddenOutputs(run)...), run.Activation
	flat := func(a float64) bool { return math.Abs(2*(a-f.Low)/(f.High-f.Low)-1) > math.Sqrt(0.99) }
	return float64(floats.Count(flat, all)) / float64(len(all))
}

// deltasOf takes each row's δ from the gradient of that row's loss by the biases.
func deltasOf(run *engine.Run) (first, last float64) {
	rows, net := run.Data.Train, run.Network.Net
	meanSquare := func(layer network.Layer) (sum float64) {
		for i, y := range rows.Y {
			gradient := run.Network.WorkOut(run.Position(), rows.Row(i), y).Gradient
			for unit := range layer.Units {
				sum += layer.Unit(gradient, unit)[0] * layer.Unit(gradient, unit)[0]
			}
		}
		return sum / float64(layer.Units*rows.Rows())
	}
	return math.Sqrt(meanSquare(net.Layers[0])), math.Sqrt(meanSquare(net.Output()))
}

// isStraight says that the first output at the middle of two rows is the mean of theirs.
func isStraight(run *engine.Run) bool {
	z := func(x []float64) float64 { return run.Data.Z(run.Position(), x)[0] }
	rows := run.Data.Train
	for i := 1; i < rows.Rows(); i++ {
		a, b := rows.Row(0), rows.Row(i)
		middle := floats.AddTo(make([]float64, len(a)), a, b)
		floats.Scale(0.5, middle)
		if math.Abs(z(middle)-(z(a)+z(b))/2) > 1e-9*(math.Abs(z(a))+math.Abs(z(b))) {
			return false
		}
	}
	return true
}

// scoreHolds counts the rows by hand.
func (m moment) scoreHolds() bool {
	rows, right, squares := m.Data.Train, 0.0, 0.0
	for i, h := range m.Hypothesis().Over(rows) {
		squares += (h - rows.Y[i]) * (h - rows.Y[i])
		if h > 0.5 == (rows.Y[i] == 1) && m.Data.Outputs() == 1 || h == rows.Y[i] {
			right++
		}
	}
	if m.Loss.Classifies() {
		commonest := 0
		for class := range m.Data.Classes {
			commonest = max(commonest, floats.Count(func(y float64) bool { return int(y) == class }, rows.Y))
		}
		_, training, _ := strings.Cut(m.Finding, "Accuracy is")
		warns := strings.Contains(training, "no better") && !strings.Contains(training, "test rows")
		return math.Abs(m.stated("Accuracy is")-right/m.Data.M()) < 0.006 &&
			(warns == (right <= float64(commonest)) || m.Rule == "gave up")
	}
	r2 := 1 - squares/(m.Data.M()-1)/m.Data.Target.Deviation/m.Data.Target.Deviation
	return !strings.Contains(m.Finding, "R²") || about(m.stated("R² is"), engine.WithoutRounding(r2))
}

// constantCost is that of always giving the mean, or each class's share.
func (m moment) constantCost() (cost float64) {
	ys := m.Data.Train.Y
	for _, y := range ys {
		if m.Loss.Classifies() {
			cost -= math.Log(float64(floats.Count(func(other float64) bool { return other == y }, ys)) / m.Data.M())
		} else {
			cost += (y - m.Data.Target.Mean) * (y - m.Data.Target.Mean) / 2
		}
	}
	return cost / m.Data.M()
}

func (m moment) limitAtStep(step int) float64 { return m.after(step - m.Step()).ExactLimit() }

var networkClaims = map[string]func(m moment) bool{
	"a network blows up": func(m moment) bool { return blowsUp(m.Run) && about(m.stated(" to "), m.Cost()) },
	"twin units": func(m moment) bool {
		layer := int(m.stated("hidden layer")) - 1
		return areTwins(m.Run, layer) && areTwins(m.after(300), layer) && m.Hidden[layer] > 1
	},
	"a network is unscaled": func(m moment) bool {
		named := func(name string, x []float64) bool {
			ratio := floats.Norm(x, 2) / math.Sqrt(m.Data.M()) / m.stated(" is about")
			return strings.Contains(m.Finding, name+" is about") && ratio > 0.6 && ratio < 1.6
		}
		rows := m.Data.Train
		return named(rows.Target, rows.Y) || named(rows.Features[0], rows.X[0])
	},
	"large first weights": func(m moment) bool {
		return about(m.stated("J at"), m.StartGap()) && about(m.stated("guess has"), m.constantCost())
	},
	"λ holds a network back": func(m moment) bool {
		return about(m.stated("λ of"), m.Lambda) && m.Data.TrainCost(m.Position()) > 0.4*m.constantCost()
	},
	"a network memorises": func(m moment) bool {
		return m.scoreHolds() && m.TestCost() > 2*m.Data.TrainCost(m.Position())
	},
	"α holds a network back": func(m moment) bool {
		on := m.after(0, untilConverged)
		on.SetAlpha(m.stated("From here, α"))
		on.Advance(1000)
		return m.Rate() > 0.85*m.ExactLimit() && about(m.stated("J is"), m.Cost()) &&
			on.LowestGap() < 1.01*m.stated("it to") && m.after(300, untilConverged).Cost() > m.stated("it to")
	},
	"linear layers": func(m moment) bool { return isStraight(m.Run) },
	"a dead layer": func(m moment) bool {
		layer := int(m.stated("hidden layer")) - 1
		first, _ := deltasOf(m.Run)
		return countDead(hiddenOutputs(m.Run, layer)) == m.Hidden[layer] && first == 0
	},
	"rows are switched off": func(m moment) bool {
		together := make([]float64, m.Data.Train.Rows())
		for _, outputs := range hiddenOutputs(m.Run, int(m.stated("layer"))-1) {
			floats.Add(together, outputs)
		}
		return int(m.stated("0 for")) == floats.Count(func(a float64) bool { return a == 0 }, together)
	},
	"a network is thrown up": func(m moment) bool {
		return about(m.stated("from"), m.StartGap()) && about(m.stated(" to "), m.Cost()) && m.Cost() > m.StartGap()
	},
	"dead units":      func(m moment) bool { return int(m.stated("ReLUs:")) == countDead(allHiddenOutputs(m.Run)) },
	"saturated units": func(m moment) bool { return about(m.stated("Saturated:"), flatShare(m.Run)) },
	"fading gradients": func(m moment) bool {
		first, last := deltasOf(m.Run)
		return about(m.stated("from"), last) && about(m.stated("output to"), first) && first < last/50
	},
	"a network is ready": func(m moment) bool { return m.Step() == 0 && about(m.stated("J is"), m.Cost()) },
	"a network overfits": func(m moment) bool {
		then := m.after(int(m.stated("step")) - m.Step())
		return about(m.stated("("), then.TestCost()) && about(m.stated("and is"), m.TestCost()) &&
			then.TestCost() < m.TestCost()/1.2 && then.Cost() > m.Cost()
	},
	"the edge of stability": func(m moment) bool {
		off := math.Abs(m.limitAtStep(int(m.stated("since step")))/m.Rate() - 1)
		return about(m.stated("went from"), m.limitAtStep(0)) && off < m.stated("within")+0.005
	},
	"a network fits exactly": func(m moment) bool {
		rows := m.Data.Train
		worst := floats.Distance(m.Hypothesis().Over(rows), rows.Y, math.Inf(1))
		return worst < 1e-4*m.Data.Target.Deviation && int(m.stated("The")) == rows.Rows()
	},
	"a network crawls": func(m moment) bool {
		return about(m.stated("from"), m.Cost()) && m.Rate() < m.stated("below the")/10
	},
	"a network is on a plateau": func(m moment) bool { return about(m.StartGap(), m.stated("J is")) && m.scoreHolds() },
	"a network has learned":     func(m moment) bool { return about(m.stated(" to "), m.Cost()) && m.scoreHolds() },
	"a network has levelled": func(m moment) bool {
		return about(m.stated("levelled at"), m.Cost()) && m.scoreHolds() &&
			m.after(-m.Step()/2).LowestGap() < 1.1*m.LowestGap()
	},
	"a network is out of time": func(m moment) bool { return m.Ending() == engine.Spent && m.scoreHolds() },
	"a network has stopped":    func(m moment) bool { return about(m.stated("J at"), m.Cost()) && m.scoreHolds() },
	"a network is over its limit": func(m moment) bool {
		return about(m.stated("limit here,"), m.ExactLimit()) && m.StepRate() > m.ExactLimit() && m.swung()
	},
	"a network found flatter ground": func(m moment) bool {
		return m.limitAtStep(int(m.stated("near step"))) < 1.01*m.Rate() && m.ExactLimit() > m.Rate() && m.scoreHolds()
	},
	"a network learns": func(m moment) bool { return about(m.stated(" to "), m.Cost()) && m.scoreHolds() },
}

// cures says whether a run that follows the advice is rid of the fault that the coach named.
func (m moment) cures(other *engine.Run) bool {
	if other.Design == m.Design && other.Scaling == m.Scaling && other.Rate() == m.Rate() && other.Lambda == m.Lambda {
		return false // it is the same run
	}
	switch m.Rule {
	case "a network crawls", "a network is thrown up", "saturated units", "a dead layer", "dead units",
		"rows are switched off":
		if other.Activation == m.Activation && other.Init == m.Init && other.Scaling == m.Scaling { // α was blamed
			other.Advance(max(m.Step(), 300))
			return other.Cost() < m.Cost()
		}
	}
	switch m.Rule {
	case "a network blows up":
		other.Advance(m.Step() + 200)
		return other.Cost() < max(m.Cost()/100, 2*other.StartGap()) && !other.Halted()
	case "a network is unscaled", "a network is thrown up":
		other.Advance(max(m.Step(), 300))
		return other.Cost() < m.LowestGap()
	case "large first weights":
		return other.StartGap() < m.StartGap()/10
	case "α holds a network back":
		other.Advance(m.Step())
		return other.Cost() < m.Cost()
	case "penalised away", "λ holds a network back":
		other.Advance(max(m.Step(), 2000))
		return other.Data.TrainCost(other.Position()) < m.Data.TrainCost(m.Position())
	case "twin units":
		return !areTwins(other, int(m.stated("hidden layer"))-1)
	case "linear layers":
		other.Advance(20)
		return !isStraight(other)
	case "a dead layer", "dead units", "rows are switched off":
		return countDead(allHiddenOutputs(other)) == 0
	case "saturated units":
		return flatShare(other) <= 0.5
	}
	first, last := deltasOf(other)
	return first >= last/100
}

func TestAnEarlyStopIsNotOfferedWhereNothingHadBeenLearned(t *testing.T) {
	random, noise := rand.New(rand.NewPCG(1, 2)), &data.Data{Target: "y", X: make([][]float64, 8)}
	for j := range noise.X {
		noise.Features = append(noise.Features, fmt.Sprint("x", j))
	}
	for range 200 {
		noise.Y = append(noise.Y, random.NormFloat64())
		for j := range noise.X {
			noise.X[j] = append(noise.X[j], random.NormFloat64())
		}
	}
	o := sceneOf(t, "noise", "--hidden", "8", "--holdout", "0.3", "--scale", "std")
	m := momentOf(t, &engine.Problem{Data: noise}, o, 3000)
	if m.Rule != "a network overfits" || m.Edit != nil || !strings.Contains(m.Flags, "--lambda") {
		t.Error(m)
	}
}

func TestARareClassDoesNotHideAFault(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 2))
	rare := &data.Data{Target: "y", Features: []string{"a", "b"}, X: make([][]float64, 2)}
	for range 400 {
		a, b := random.NormFloat64(), random.NormFloat64()
		rare.X[0], rare.X[1] = append(rare.X[0], a), append(rare.X[1], b)
		rare.Y = append(rare.Y, min(math.Floor((a*a+b*b)/6), 1))
	}
	for _, flags := range []string{"--hidden 4,4,4,4,4 --activation sigmoid", "--hidden 4,4,4 --init small"} {
		o := sceneOf(t, strings.Fields("rare --scale std --loss logistic "+flags)...)
		if m := momentOf(t, &engine.Problem{Data: rare}, o, 500); m.Rule != "fading gradients" || m.Edit == nil {
			t.Error(m)
		}
	}
}

func TestLinearLayersThatFitWellAreLeftAlone(t *testing.T) {
	o := sceneOf(t, "circle", "--hidden", "2", "--activation", "linear", "--degree", "2")
	if m := momentOf(t, problemOf(t, o), o, 3000); m.Rule != "linear layers" || m.Edit != nil {
		t.Error(m)
	}
}
