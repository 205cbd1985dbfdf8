package tui

import (
	"slices"
	"strings"
	"testing"

	"github.com/descent/descent/tui/chart"
)

func TestALabelShowsOnlyWhatDiffers(t *testing.T) {
	for scene, labels := range map[string][]string{
		"heights --solver momentum --alpha 0.01 --beta 0.5,0.9":        {"A β 0.5 ", "B β 0.9 "},
		"heights --solver gd,adam --alpha 0.01 --batch 8":              {"A gd –", "B adam batch 8 "},
		"houses --scale std,none":                                      {"A scale std ", "B unscaled "},
		"houses --iters 9 --schedule constant,cosine":                  {"A constant ", "B cosine ", "Rate α"},
		"circle --seed 1,2":                                            {"A seed 1 ", "B seed 2 ", "Ranked by J"},
		"wave --run=--lambda=1":                                        {"A λ 0 ", "B λ 1 ", "share no finish line"},
		"houses --solver sgd,gd --alpha 0.1 --repeats 3 --rank passes": {"A sgd ", "pass 0", "range of seeds"},
	} {
		open(t, strings.Fields(scene)...).sees(labels...)
	}
}

func TestALabelLeadsWithWhatSetsItApart(t *testing.T) {
	open(t, "xor", "--run=--lambda=1", "--run=--activation=relu", "--run=--init=zeros").
		sees("A λ 1 α", "B relu α", "C init zeros α")
	open(t, "xor", "--run=--hidden=4", "--run=--hidden=none --degree=2").sees("A 2-4-1 ", "B degree 2 ")
	open(t, "houses", "--solver", "momentum", "--beta", ".5,.9", "--batch", "8,all").keys("m").sees("C β 0.9 batch 8")
	open(t, "houses", "--solver", "gd,momentum", "--scale", "std,none").keys("g").sees("D momentum unscaled")
}

func TestThePanelEditsTheChosenRacerAndTheLineReopensIt(t *testing.T) {
	u := open(t, "houses", "--solver", "momentum,adam", "--alpha", "0.01", "--iters", "50").resize(120, 36)
	u.keys("right right right").at("racer").keys("right").sees("Settings of B")
	u.at("batch").keys("enter").enterText("8").at("lambda").keys("right").at("schedule").keys("left")
	u.at("repeats").keys("right").at("rank").keys("left").keys("m end")
	u.sees("A momentum –", "B adam batch 8 cosine λ 1e-6", "multiplications")

	words := new(u.lab.Race.Scene()).Words()
	again := open(t, words...).resize(120, 36)
	for i, run := range u.lab.Race.Field.Runs {
		if other := again.lab.Race.Field.Runs[i]; !slices.Equal(run.Position(), other.Position()) || run.Step() != 50 {
			t.Errorf("%q takes run %d to %v, not %v", words, i, other.Position(), run.Position())
		}
	}
	if !slices.Equal(words, new(again.lab.Race.Scene()).Words()) {
		t.Errorf("%q reopens as %q", words, new(again.lab.Race.Scene()).Words())
	}
}

func TestARefusedEditLeavesTheRace(t *testing.T) {
	u := open(t, "houses", "--solver", "gd,cg").at("start").keys("enter").enterText("1").sees("needs 3 numbers")
	u.keys("m +").sees("A gd 0.11", "B cg")
}

func TestKeysChangeWhatTheRacersShare(t *testing.T) {
	u := open(t, "houses", "--solver", "momentum:0.1", "--beta", "0.5,0.9", "--scale", "std,mean").keys("}")
	u.keys("s").sees("keeps its own scaling", "A β 0.5 scale std", "D β 0.9 scale mean")
	u.keys("down enter 4").sees("C β 0.9 scale std")
	for _, run := range u.lab.Race.Field.Runs {
		if run.Degree != 2 {
			t.Errorf("a run has degree %d", run.Degree)
		}
	}
}

func TestTheSweepFollowsTheChosenRacer(t *testing.T) {
	u := open(t, "houses", "--solver", "gd,momentum", "--beta", "0.5,0.9").resize(120, 36).sees("gd: steps")
	for _, beta := range []float64{0.5, 0.9} {
		u.keys("down").sees("momentum: steps")
		limit := 2 * (1 + beta) / u.lab.Run.Bowl.Steepest
		for _, trial := range u.lab.Race.Sweep.Trials {
			if trial.Diverged != (trial.Alpha > limit) {
				t.Errorf("with β %v the limit is %v, and α %v diverged: %v", beta, limit, trial.Alpha, trial.Diverged)
			}
		}
	}
	open(t, "xor", "--solver", "gd,adam").resize(120, 36).sees("J after")
}

func TestRacersRollDownOneSurface(t *testing.T) {
	u := open(t, "--function", "bowl", "--alpha", "0.02,0.2").keys("right right right g").sees("Surface")
	for _, m := range u.lab.Chart("relief").Marks {
		if i := strings.Index("AB", m.Glyph); m.Glyph != "" && i >= 0 {
			if at := u.lab.Race.Field.Runs[i].Position(); m.Points[0].X != at[0] || m.Points[0].Y != at[1] {
				t.Errorf("%s is drawn at %v, and is at %v", m.Glyph, m.Points, at)
			}
		}
	}
	if before := u.frame(); u.keys("shift+left").frame() == before {
		t.Error("the surface does not turn")
	}
	u.keys("g").sees("Paths")
	open(t, "xor", "--seed", "1,2").keys("g").sees("A network's map")
}

func TestRacersThatStartTogetherAreNamedInOneRow(t *testing.T) {
	open(t, "houses").keys("4").sees("ABCDEFG")
}

func TestARaceNamesNoExactThetaWhereThereAreMany(t *testing.T) {
	open(t, "flowers", "--solver", "adam,gd", "--iters", "20").resize(160, 40).keys("4 end").sees("many many")
}

func TestAFinishIsMarkedEvenIfItIsABriefDip(t *testing.T) {
	u := open(t, "wave", "--alpha", "0.1,1,5", "--solver", "momentum").keys("end")
	var marked []chart.Point
	for _, m := range u.lab.Race.Costs().Marks {
		if m.Kind == chart.Symbol {
			marked = append(marked, m.Points...)
		}
	}
	for _, run := range u.lab.Race.Field.Runs[:2] {
		again := run.Clone()
		for again.Seek(0); again.Gap() > 1e-6*again.StartGap(); {
			again.Advance(1)
		}
		if len(marked) != 2 || !slices.Contains(marked, chart.Point{X: float64(again.Step()), Y: run.Target()}) {
			t.Errorf("the marks are at %v, and a finish at step %d", marked, again.Step())
		}
	}
}
