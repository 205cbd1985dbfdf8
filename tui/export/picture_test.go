package export_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/descent/descent/tui/chart"
	"github.com/descent/descent/tui/export"
	"github.com/descent/descent/tui/figure"
)

func picture(t *testing.T, flags, format string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture."+format)
	descent(t, "plot "+flags+" -o", path)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodePNG(t *testing.T, data []byte) image.Image {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func svgTexts(t *testing.T, data []byte) []string {
	t.Helper()
	var svg struct {
		Texts  []string `xml:"g>text"`
		Turned []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(data, &svg); err != nil {
		t.Fatal(err)
	}
	return append(svg.Texts, svg.Turned...)
}

// ink is how far from white a part of a picture is, from 0 to 1.
func ink(picture image.Image, part image.Rectangle) (mean float64) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			mean += 1 - float64(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)/255
		}
	}
	return mean / float64(part.Dx()*part.Dy())
}

func TestEveryViewInEveryFormat(t *testing.T) {
	for _, scene := range []string{"houses --iters 50", "heights --alpha 0.08", "--function saddle --iters 60"} {
		for _, c := range figure.Charts {
			if strings.Contains(scene, "saddle") &&
				slices.Contains([]string{"fit", "lines", "local", "tau", "sweep"}, c.Name) {
				continue // these need data, or a least J
			}
			flags := scene + " --view " + c.Name
			t.Run(flags, func(t *testing.T) {
				t.Parallel()
				drawn := decodePNG(t, picture(t, flags, "png"))
				if drawn.Bounds().Size() != image.Pt(1920, 1080) || ink(drawn, image.Rect(300, 150, 1450, 900)) == 0 {
					t.Errorf("the PNG, of %v, is empty or not a slide", drawn.Bounds())
				}
				svg := picture(t, flags, "svg")
				if texts := svgTexts(t, svg); len(texts) < 4 ||
					regexp.MustCompile(`\bNaN\b[^/+]|[+-]Inf[ ,"]|image/jpg`).Match(svg) {
					t.Errorf("the SVG is faulty; it says %q", texts)
				}
				if pdf := picture(t, flags, "pdf"); !bytes.HasPrefix(pdf, []byte("%PDF-")) ||
					!bytes.HasSuffix(pdf, []byte("%%EOF\n")) {
					t.Error("the PDF is not whole")
				}
			})
		}
	}
}

func rendered(t *testing.T, picture []byte, program string, args ...string) image.Image {
	t.Helper()
	reader := exec.Command(installed(t, []string{program}, "-v"), args...)
	reader.Stdin = bytes.NewReader(picture)
	output, err := reader.Output()
	if err != nil {
		t.Fatal(err)
	}
	return decodePNG(t, output)
}

// Each part of the picture must have as much ink, whichever program draws it.
func TestEveryViewLooksTheSameInEachFormat(t *testing.T) {
	if fonts, _ := exec.Command("fc-list", "Liberation Sans").Output(); len(fonts) == 0 {
		t.Skip("the SVG's font, Liberation Sans, is not installed")
	}
	for _, c := range figure.Charts {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			flags := "heights --iters 60 --view " + c.Name
			want := decodePNG(t, picture(t, flags, "png"))
			for format, got := range map[string]image.Image{
				"pdf": rendered(t, picture(t, flags, "pdf"), "pdftoppm", "-png", "-r", "96"),
				"svg": rendered(t, picture(t, flags, "svg"), "rsvg-convert", "-w", "960", "-h", "540"),
			} {
				for tile := range 16 * 9 {
					part := image.Rect(0, 0, 60, 60).Add(image.Pt(tile%16, tile/16).Mul(60))
					if a, b := ink(got, part),
						ink(want, image.Rectangle{part.Min.Mul(2), part.Max.Mul(2)}); math.Abs(a-b) > 0.03 {
						t.Fatalf("at %v the %s has %.3f of ink, and the PNG %.3f", part, format, a, b)
					}
				}
			}
		})
	}
}

func TestAScatterSaysWhenItIsASample(t *testing.T) {
	path, rows := filepath.Join(t.TempDir(), "rows.csv"), "x,y\n"
	for i := range 2500 {
		rows += fmt.Sprintf("%d,%d\n", i%97, i%89)
	}
	if err := os.WriteFile(path, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, view := range []string{"fit", "lines", "local"} {
		if texts := strings.Join(svgTexts(t, picture(t, path+" --iters 9 --view "+view, "svg")),
			"|"); !strings.Contains(texts, "1,000 of 2,500") {
			t.Errorf("%s says %s", view, texts)
		}
	}
}

// The PDF's letters are drawn by this package, and the PNG's by gonum.
func TestPDFHasGreekLetters(t *testing.T) {
	var asPNG, asPDF bytes.Buffer
	f := chart.Figure{Title: "θ − α·g, τ and λ"}
	if export.Picture(&asPNG, f, "png") != nil || export.Picture(&asPDF, f, "pdf") != nil {
		t.Fatal("no picture")
	}
	got, want := rendered(t, asPDF.Bytes(), "pdftoppm", "-png", "-r", "192"), decodePNG(t, asPNG.Bytes())
	for x := 0; x < 800; x += 40 {
		part := image.Rect(x, 20, x+40, 120)
		if a, b := ink(got, part), ink(want, part); a > b+0.015 || a < b-0.015 {
			t.Errorf("at %v the title has %.3f of ink in the PDF and %.3f in the PNG", part, a, b)
		}
	}
}

func TestNamesStayTextInPictures(t *testing.T) {
	for feature, want := range map[string]string{"1": `it's "$x$" <b>& exit(7)`, "2": `=1+1 %{ \ 面积`} {
		if texts := svgTexts(t, picture(t, "- --x "+feature, "svg")); !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
		decodePNG(t, picture(t, "- --x "+feature, "png"))
		picture(t, "- --x "+feature, "pdf")
	}
}

// Points of a long series are many steps apart, and may all fall on one side of a zigzag.
func TestZigzagBetweenPointsIsDrawn(t *testing.T) {
	f := chart.Figure{X: chart.Axis{Max: 100}, Y: chart.Axis{Max: 1}}
	f.Add(chart.Mark{Kind: chart.Series, Low: []float64{0, 0}, High: []float64{0, 1}}, chart.Point{},
		chart.Point{X: 100})
	var drawn bytes.Buffer
	if err := export.Picture(&drawn, f, "png"); err != nil {
		t.Fatal(err)
	}
	if ink(decodePNG(t, drawn.Bytes()), image.Rect(400, 400, 1500, 500)) == 0 {
		t.Error("the series looks flat")
	}
}
