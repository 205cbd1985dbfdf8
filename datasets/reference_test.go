package datasets

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/descent/descent/datasets/workbook/xls"
)

// reference returns the path of a published data set.
func reference(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("DESCENT_REFERENCE_DATA")
	if dir == "" {
		t.Skip("DESCENT_REFERENCE_DATA is not set")
	}
	return filepath.Join(dir, name)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// leastSquares returns the exact θ and the least cost J.
func leastSquares(t *testing.T, s *Selection) (theta []float64, cost float64) {
	t.Helper()
	m := len(s.Y)
	x := mat.NewDense(m, len(s.X)+1, nil)
	x.SetCol(0, slices.Repeat([]float64{1}, m))
	for j, feature := range s.X {
		x.SetCol(j+1, feature)
	}
	y := mat.NewVecDense(m, s.Y)
	var solution, residual mat.VecDense
	if err := solution.SolveVec(x, y); err != nil {
		t.Fatal(err)
	}
	residual.MulVec(x, &solution)
	residual.SubVec(&residual, y)
	return solution.RawVector().Data, mat.Dot(&residual, &residual) / float64(2*m)
}

func checkClose(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestPublishedFiles(t *testing.T) {
	var cases []struct {
		File  string
		Args  []string
		Rows  int
		Theta []float64 `json:"exact_theta"`
	}
	if err := json.Unmarshal(must(os.ReadFile(reference(t, "expected.json"))), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.File, func(t *testing.T) {
			var x []string
			var y string
			for flag := range slices.Chunk(c.Args, 2) {
				if flag[0] == "--x" {
					x = strings.Split(flag[1], ",")
				} else {
					y = flag[1]
				}
			}
			s := must(must(Load(t.Context(), []string{reference(t, c.File)}, Options{})).Select(Choice{X: x, Y: y}))
			t.Log(s.Features, s.Target, s.Notes)
			if len(s.Y) != c.Rows {
				t.Errorf("%d rows, want %d", len(s.Y), c.Rows)
			}
			theta, _ := leastSquares(t, s)
			checkClose(t, "θ", theta, c.Theta)
		})
	}
}

func TestExcel2IsRefused(t *testing.T) {
	_, err := Load(t.Context(), []string{reference(t, "wild/fire_theft.xls")}, Options{})
	if !errors.Is(err, xls.ErrOld) {
		t.Errorf("got %v", err)
	}
}

func TestCourseFilesMatchTheBuiltins(t *testing.T) {
	for exercise, name := range map[string]string{"ex2": "heights", "ex3": "houses"} {
		paths := []string{reference(t, "course/"+exercise+"x.dat"), reference(t, "course/"+exercise+"y.dat")}
		theta, cost := leastSquares(t, must(must(Load(t.Context(), paths, Options{})).Select(Choice{})))
		wantTheta, wantCost := leastSquares(t, selectBuiltin(name))
		checkClose(t, name, append(theta, cost), append(wantTheta, wantCost))
	}
}

// NIST's files have 60 lines of prose and small tables above the data.
func TestNISTFilesLoadWithAndWithoutTheirProse(t *testing.T) {
	paths := must(filepath.Glob(reference(t, "nist/*.dat")))
	if len(paths) != 11 {
		t.Fatalf("found %d files", len(paths))
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			whole := string(must(os.ReadFile(path)))
			data := strings.SplitN(whole, "\n", 61)[60]
			var want, got []float64
			for _, field := range strings.Fields(data) {
				want = append(want, must(strconv.ParseFloat(field, 64)))
			}
			for first, text := range map[string]string{"y": whole, "x1": data} {
				table := must(loadText(t, text, Options{}))
				got = got[:0]
				for row := range table.Rows {
					for _, c := range table.Columns {
						got = append(got, c.cells.Values[row])
					}
				}
				if !slices.Equal(got, want) || table.Columns[0].Name != first {
					t.Errorf("got %s", show(table))
				}
			}
		})
	}
}
