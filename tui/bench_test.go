package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/descent/descent/tui/options"
)

// eachCase runs on 50 rows at step 100, and on 1,000,000 rows at step 10,000,000. The two have
// the same kind of data, with a valley so long that neither run has ended. Then it runs on classes,
// with ten features and test rows, on 2,000 rows and on 1,000,000.
func eachCase(b *testing.B, run func(b *testing.B, u *user)) {
	for name, size := range map[string][2]int{"small": {50, 100}, "large": {1_000_000, 10_000_000}} {
		b.Run(name, func(b *testing.B) {
			path := writeRows(b, size[0], func(random *rand.Rand) []float64 {
				x := 100 + 30*random.NormFloat64()
				return []float64{x, 50 + 2*x + 20*random.NormFloat64()}
			})
			u := open(b, path, "--scale", "none", "--iters", "1e12", "--step", fmt.Sprint(size[1]))
			u.resize(120, 36).keys("4").lab.Race.Field.Seek(size[1])
			run(b, u)
		})
	}
	for name, rows := range map[string]int{"small_classes": 2000, "large_classes": 1_000_000} {
		b.Run(name, func(b *testing.B) {
			u := open(b, writeClasses(b, rows), "--holdout", "0.25", "--step", "30")
			u.resize(120, 36).keys("4").lab.Race.Field.Seek(30)
			run(b, u)
		})
	}
}

func BenchmarkFrame(b *testing.B) {
	eachCase(b, func(b *testing.B, u *user) {
		for i, name := range options.Screens {
			b.Run(name, func(b *testing.B) {
				u.keys(fmt.Sprint(i + 1))
				for b.Loop() {
					u.lab.Turn++
					u.View()
				}
			})
		}
	})
}

func BenchmarkPanel(b *testing.B) {
	eachCase(b, func(b *testing.B, u *user) {
		u.keys("1").at("alpha")
		for b.Loop() {
			u.View()
		}
	})
}

// BenchmarkKey times a key and the frame that answers it. Jobs that it starts are not waited
// for, as they are not in use, and the state is put back after each press.
func BenchmarkKey(b *testing.B) {
	eachCase(b, func(b *testing.B, u *user) {
		u.keys("5 6 1")
		saved, race, local, field := *u.lab.Lab, *u.lab.Race, *u.lab.Local, *u.lab.Race.Field
		restore := func(screen string) {
			u.clock.stop()
			u.jobs, u.dialog, u.current, u.panel.open = nil, nil, screen, false
			*u.lab.Lab, *u.lab.Race, *u.lab.Local = saved, race, local
			u.lab.Run, u.lab.Race.Field = saved.Run.Clone(), field.Clone()
			u.screen().Zoomed = false
			u.screen().Focus(u.screen().Panes[0])
		}
		for _, bound := range bindings {
			screen := bound.screens[0]
			for _, key := range bound.Keys() {
				restore(screen)
				if key == "q" || !bound.works(u.Model) {
					continue
				}
				tab := slices.Index(options.Screens, screen) + 1
				b.Run(fmt.Sprint(tab, "/")+strings.ReplaceAll(key, "/", "slash"), func(b *testing.B) {
					for b.Loop() {
						b.StopTimer()
						restore(screen)
						b.StartTimer()
						u.handle(keyPress(key))
					}
				})
			}
		}
	})
}
