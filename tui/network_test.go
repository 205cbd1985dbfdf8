package tui

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/text"
	"github.com/descent/descent/tui/theme"
	"gonum.org/v1/gonum/floats"
)

func TestEachShapeLearnsAtThePressOfSpace(t *testing.T) {
	for _, name := range []string{"circle", "xor", "moons", "spiral"} {
		u := open(t, name).sees("Network", "ready", "Press space").keys("space")
		learned := func() bool {
			return u.lab.Run.Data.Measure(u.lab.Position(), u.lab.Run.Data.Train).Accuracy >= 0.97
		}
		// Time is the steps over the pace that was asked for, so a slow machine gives the same result.
		for seconds := 0.0; seconds < 20 && u.moving() && !learned(); {
			from, pace := u.lab.Step(), speeds[u.clock.speed]
			u.send(tick{u.clock.tag, u.clock.last.Add(moment)})
			seconds += float64(u.lab.Step()-from) / pace
		}
		if !learned() {
			t.Errorf("%s has not learned:\n%s", name, u.frame())
		}
	}
}

func TestAChosenSpeedIsKeptOnANetwork(t *testing.T) {
	u := open(t, "circle", "--step", "2000").keys("[ [").sees("Speed: 100 steps").keys("home space")
	if u.lab.Pace != "100/s" {
		t.Errorf("the pace is %s", u.lab.Pace)
	}
}

func TestLayersAndUnitsAreAddedInPlace(t *testing.T) {
	u := open(t, "exams").keys("7").sees("one neuron", "y adds a hidden layer")
	u.keys("y").sees("2 → 4 → 1, tanh").keys("u u y U").sees("2 → 5 → 6 → 1")
	u.keys("down shift+right U").sees("2 → 5 → 5 → 1", "Unit b1").keys("y y y y y y y").sees("at most 8 hidden layers")
	u.keys("Y Y Y Y Y Y Y Y").sees("one neuron").keys("1").sees("exact")
	if line := new(u.lab.Scene()).CommandLine(); line != "descent exams" {
		t.Errorf("it came back to %s", line)
	}
	open(t, "circle", "--hidden", "98,97").keys("u").sees("limit is 10000", "2 → 98 → 97 → 1")
}

func TestKeysThatCannotActAndRunsThatHaveEndedSaySo(t *testing.T) {
	u := open(t, "heights", "--iters", "50").keys("7 U").sees("no hidden unit to remove")
	u.keys("Y").sees("no hidden unit to remove").keys("y end").sees("stopped", "Stopped after").seesNo("descending")
}

func TestLongNamesSurviveOnASmallScreen(t *testing.T) {
	rows := "petal_length_mm,sepal_length_mm,stalk_length_mm,kind\n"
	for i := range 30 {
		rows += fmt.Sprintf("%d,%d,%d,%s\n", i%3*9+i%4, i%3*7+i%5, i%7, []string{"Bearded", "Siberian", "Dutch"}[i%3])
	}
	u := open(t, file(t, rows), "--y", "kind", "--hidden", "32,32").resize(80, 24)
	u.keys("1").sees("↑sepal_length_mm", "petal_length_mm→")
	u.keys("7").sees("petal_l…", "sepal_l…", "stalk_l…", "Siberian", "△ Siber…", "↑sepal_len")
	u.sees("over petal_length_mm and sepal_length_mm").seesNo("of 32", "/32")
	u.resize(120, 36).keys("down").sees("Unit a1", "↑sepal_length_mm", "petal_length_mm→")
}

func TestEachSpikeOfJIsDrawnUnderADipOfTheLimit(t *testing.T) {
	u := open(t, "wave", "--hidden", "8,8", "--alpha", "0.2", "--iters", "5000").keys("7 end tab tab tab z")
	f := u.sees("Limit of α, and J").lab.LimitOverCost()
	limit, cost := f.Strips[0].Marks[1], f.Strips[1].Marks[0]
	drawn := cost.Resolve(f.X, f.Strips[1].Y, chart.Grain{Across: 70, Up: 28})
	spikes, high := 0, f.Strips[1].Y.Placer()(0.15)
	for i, p := range drawn.Strokes[0][1:] {
		step := f.X.Value(p.X)
		if p.Y < high || drawn.Strokes[0][i].Y >= high {
			continue
		}
		spikes++
		dips := func(at chart.Point) bool { return at.X < step && at.X > 0.9*step && at.Y < 0.2 }
		if !slices.ContainsFunc(limit.Points, dips) {
			t.Errorf("J spikes at step %.0f with the limit over α", step)
		}
	}
	if spikes < 3 || drawn.Band != nil {
		t.Errorf("%d spikes are drawn, and %d bands", spikes, len(drawn.Band))
	}
}

func TestAChosenUnitsFormulaGivesItsPicture(t *testing.T) {
	u := open(t, "circle", "--step", "100", "--scale", "none").resize(120, 36).keys("down down").sees("Unit a2")
	match := regexp.MustCompile(`a2 = tanh\((\S+) ([+−] \S+)·x1 ([+−] \S+)·x2\)`).FindStringSubmatch(u.frame())
	if match == nil {
		t.Fatal(u.frame())
	}
	f, w := u.lab.UnitPicture(), numbersIn(match[1:])
	positive, _ := u.lab.Network().Diagram.Tiles(2)[0][0].Look(1)
	for _, p := range []chart.Point{{X: -1, Y: 1}, {X: 0.3, Y: 0.2}, {X: 1.5, Y: -1.7}} {
		role, strength := f.Regions(p.X, p.Y)
		if want := math.Tanh(w[0] + w[1]*p.X + w[2]*p.Y); math.Abs(strength/1.5-math.Abs(want)) > 0.02 ||
			role == positive != (want > 0) {
			t.Errorf("at %v the picture has %v, and the formula %v", p, strength, want)
		}
	}
	u.keys("g").sees("positive gradient").keys("esc").sees("Fit").seesNo("Unit a2").clickOn("2 units").sees("Unit b1")
}

func numbersIn(words []string) (numbers []float64) {
	for _, word := range words {
		x, _ := strconv.ParseFloat(strings.NewReplacer("−", "-", " ", "").Replace(word), 64)
		numbers = append(numbers, x)
	}
	return numbers
}

func TestEveryUnitOfAWideNetworkCanBeSeen(t *testing.T) {
	u := open(t, "circle", "--hidden", "32,32")
	if nodes := chart.New(46, 19, u.theme).Draw(u.lab.Network(), false).Nodes; len(nodes) != 2+32+32+1+4 {
		t.Errorf("%d nodes and headings are on show", len(nodes))
	}
	u = open(t, "circle", "--hidden", "500")
	u.lab.Unit = &chart.NodeAt{Column: 1, Node: 498}
	u.keys("down down").sees("Unit a500", "500 of 500")
}

// The numbers are worked out here from the textbook's formulas.
func TestBackpropagationShowsItsRealNumbers(t *testing.T) {
	u := open(t, file(t, "a,b,y\n1,1,0\n0,1,1\n1,0,1\n0,0,0\n"), "--loss", "logistic", "--hidden", "2",
		"--scale", "none",
		"--start", "0.1,0.5,-0.4,-0.2,0.3,0.8,0.05,0.7,-0.6").resize(120, 36).keys("3")
	a1, a2 := math.Tanh(0.1+0.5-0.4), math.Tanh(-0.2+0.3+0.8)
	h := 1 / (1 + math.Exp(-(0.05 + 0.7*a1 - 0.6*a2)))
	delta := 0.7 * h * (1 - a1*a1)
	u.sees("a1 = tanh(0.1 + 0.5·1 − 0.4·1) = "+text.Brief(a1), "loss = "+text.Brief(-math.Log(1-h)),
		fmt.Sprintf("δ a1 = (0.7·%s)·%s = %s", text.Brief(h), text.Brief(1-a1*a1), text.Brief(delta)),
		"2e-5 = "+text.Short(delta, 7), "the two agree", "mean over 4 rows 0.0229911")
}

func TestEveryWeightPassesItsCheckOnEveryLoss(t *testing.T) {
	for _, scene := range []string{"houses", "houses --loss huber", "houses --loss absolute", "flowers",
		"exams --solver sgd"} {
		u := open(t, slices.Concat(strings.Fields(scene), []string{"--hidden", "3,2", "--step", "9"})...).keys("3")
		for range u.lab.Position() {
			u.keys("f down").sees("✓")
		}
	}
}

func TestACheckThatRoundingSwampsIsNotPassed(t *testing.T) {
	open(t, "houses", "--hidden", "4", "--activation", "linear", "--alpha", "5").keys("end 3").
		sees("lost in rounding").seesNo("✓")
}

func TestANetworksMapIsATrueSlice(t *testing.T) {
	u := open(t, "moons", "--lambda", "0.1", "--step", "400").resize(120, 36).keys("2")
	run, slice := u.lab.Run, u.lab.Slice
	u.sees("holds " + text.Percent(slice.Share) + " of the path")
	for _, p := range []chart.Point{{X: slice.Left, Y: slice.Top}, u.lab.Place(run.Position())} {
		want := run.Network.Above(slice.Theta(p.X, p.Y), slices.Clone(run.Gradient()))
		if got := slice.At(p.X, p.Y); math.Abs(got/want-1) > 0.05 {
			t.Errorf("at %v the map has %v, and J is %v", p, got, want)
		}
	}
	if u.keys("home").lab.Slice != slice {
		t.Error("a rewind changed the map")
	}
	u.keys("tab enter enter").sees("has not moved")
	if u.lab.Run.Start == nil {
		t.Error("the map did not choose a start")
	}
}

func TestTheLimitIsSeenToMeetAlpha(t *testing.T) {
	open(t, "wave", "--hidden", "8,8", "--alpha", "0.2", "--screen", "network", "--step", "8100").keys("end").
		sees("Limit of α", "Stopped after", "edge of stability")
}

func BenchmarkNetworkFrame(b *testing.B) {
	for name, scene := range map[string][]string{
		"circle": {"circle"}, "spiral": {"spiral"}, "32,32": {"circle", "--hidden", "32,32"},
		"largest": {"circle", "--hidden", "97,97"}, "million": {writeClasses(b, 1_000_000), "--hidden", "8"},
	} {
		u := open(b, append(scene, "--holdout", "0.3", "--step", "20")...).resize(120, 36)
		for _, screen := range []string{"1", "2", "3", "7"} {
			b.Run(name+"/"+screen, func(b *testing.B) {
				u.keys(screen)
				for b.Loop() { // as if it were playing, so that nothing is kept from the last frame
					u.lab.Position()[0] += 1e-9
					u.View()
				}
			})
		}
	}
}

func TestSignsCanBeReadWithoutColour(t *testing.T) {
	wires := func(weight string) (dots int) {
		u := open(t, "heights", "--start", "0,"+weight).resize(120, 36).keys("7 z")
		u.theme = theme.Theme{}
		u.sees("━ positive weight ┄ negative █ high ░ low")
		for _, r := range u.frame() {
			if unicode.Is(unicode.Braille, r) {
				dots += bits.OnesCount8(uint8(r))
			}
		}
		return dots
	}
	if solid, broken := wires("1"), wires("-1"); solid < broken+40 {
		t.Errorf("there are %d dots with a positive weight, and %d with a negative one", solid, broken)
	}
	u := open(t, "circle").keys("7 down")
	u.theme = theme.Theme{}
	u.resize(120, 36).sees("▒ high", "▒▒▒▒▒▒▒▒")
}

// productOfTwo has twelve features, and a target that no one of them tells anything of by itself.
func productOfTwo(t *testing.T) string {
	random, rows := rand.New(rand.NewPCG(3, 4)), ""
	for j := range 12 {
		rows += fmt.Sprint("measurement_number_", j+1, ",")
	}
	rows += "y\n"
	for range 150 {
		x := make([]float64, 12)
		for j := range x {
			x[j] = random.NormFloat64()
			rows += fmt.Sprint(x[j], ",")
		}
		rows += fmt.Sprint(x[4]*x[10], "\n")
	}
	return file(t, rows)
}

func TestPicturesAreOverTheFeaturesThatTheNetworkUses(t *testing.T) {
	u := open(t, productOfTwo(t), "--hidden", "8", "--lambda", "1", "--step", "600").resize(120, 36).keys("7")
	u.sees("over measurement_number_5 and measurement_number_11")
	u.resize(80, 24).sees("measurem…9", "measure…10").keys("down").sees("…11 ", "…5→")
	u.keys("3").sees("measure…1 ", "…1 → a1").keys("6").sees("…2", "…3")
}

func TestAStraightLineIsNeverDrawnBent(t *testing.T) {
	canvas := chart.New(40, 20, theme.Theme{})
	line := chart.Tile{Values: []float64{-1, 7}, Across: 2} // it leaves at the top, a quarter of the way across
	nodes := canvas.Draw(chart.Figure{Diagram: &chart.Diagram{
		Columns: slices.Repeat([]chart.Column{{Headings: []string{""}, Names: []string{""}}}, 2),
		Tiles:   func(int) [][]chart.Tile { return [][]chart.Tile{{line}, {line}} },
		Wire:    func(chart.NodeAt, int) float64 { return 0 },
	}}, false).Nodes
	tile := nodes[chart.NodeAt{}]
	top := []rune(strings.Split(ansi.Strip(canvas.String()), "\n")[tile.Min.Y])[tile.Min.X:tile.Max.X]
	if last := strings.TrimRight(string(top), " "); last == "" || len([]rune(last)) > len(top)/2 {
		t.Errorf("the top of the picture is %q", string(top))
	}
}

func TestGradientWiresGiveTheirSizes(t *testing.T) {
	u := open(t, "circle", "--hidden", "4,4,4,4", "--activation", "sigmoid", "--step", "100").resize(120, 36).keys("g")
	var sizes []float64
	for _, layer := range u.lab.Run.Network.Net.Layers {
		size := 0.0
		for unit := range layer.Units {
			size = max(size, floats.Norm(layer.Unit(u.lab.Run.Gradient(), unit)[1:], math.Inf(1)))
		}
		sizes = append(sizes, size)
	}
	u.sees("by layer: "+text.List(sizes, func(x float64) string { return text.Short(x, 1) }, " "),
		"gradients up to "+text.Short(slices.Max(sizes), 2))
}

func TestASmallScreenSaysWhatItLeavesOut(t *testing.T) {
	u := open(t, "circle", "--hidden", "4,4,4,4,4,4,4,4").resize(80, 24).keys("3")
	u.sees("a1 = tanh", "more layers", "loss = ", "δ z", "δ a1")
	open(t, "spiral", "--hidden", "32,32,32,32,32,32,32,32").resize(80, 24).sees("32↓")
	open(t, "circle", "--step", "200").resize(80, 24).keys("down shift+right").sees("·a1", "·a4)")
	open(t, "wave", "--hidden", "2", "--penalty", "lasso", "--lambda", "1").resize(80, 24).keys("3").
		sees("θ1 ← shrink(").seesNo("for more")
}

func TestEveryInputIsNamed(t *testing.T) {
	for inputs := 1; inputs <= 12; inputs++ {
		u := open(t, "sparse", "--x", fmt.Sprint("1-", inputs), "--hidden", "4", "--screen", "network")
		for _, size := range [][2]int{{80, 24}, {100, 30}, {120, 36}} {
			frame := strings.Split(u.resize(size[0], size[1]).frame(), "\n")
			for _, name := range u.lab.Run.Data.Train.Features {
				if !slices.ContainsFunc(frame, regexp.MustCompile(`^│ *`+name+` `).MatchString) {
					t.Fatalf("%s is not named in\n%s", name, u.frame())
				}
			}
		}
	}
}

func TestANetworkThatStandsStillIsNotDescending(t *testing.T) {
	open(t, "circle", "--init", "zeros", "--step", "2000").sees("crawling").keys("2").sees("θ has not moved")
	open(t, "circle", "--step", "2000").sees("descending")
}
