package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/engine/surface"
	"github.com/descent/descent/tui"
	"github.com/descent/descent/tui/lesson"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/study"
	"github.com/descent/descent/tui/text"
	"github.com/spf13/cobra"
)

func (a *app) exploreCommand() *cobra.Command {
	return a.takeData(&cobra.Command{
		Use:   "descent [DATA]",
		Short: "Explore gradient descent, one step at a time",
		Long: `Explore gradient descent, one step at a time.

DATA is a file (CSV or other text, .xlsx, .xls, .mat, .npy, JSON or ARFF), - for
standard input, two files (inputs, then targets), or a built-in name. With none,
it is heights.

Exit codes: 0 done; 1 the data or a file is at fault; 2 the command line is;
3 fit diverged.`,
		Example: `  descent                          step through a line fit; ? lists the keys
  descent houses --scale none      see why features are scaled
  descent sales.csv --y revenue    bring your own data
  descent --function himmelblau    a surface with four valleys
  descent lesson                   learn the subject from the start
  descent fit sales.csv --json     the numbers alone`,
		SuggestionsMinimumDistance: 2,
		RunE: func(command *cobra.Command, data []string) error {
			o, err := a.options(data)
			if err != nil {
				return err
			}
			l, err := a.open(o)
			if errors.Is(err, fs.ErrNotExist) && len(command.SuggestionsFor(data[0])) > 0 {
				return options.Usage("%w; did you mean descent %s?", err, command.SuggestionsFor(data[0])[0])
			} else if err != nil {
				return err
			}
			if notes := a.given.Notes(&o, l.Run); notes != nil && !o.Racing() {
				l.Notice = "Note: " + strings.Join(notes, "; ") + "."
			}
			return a.explore(a.explorer(l), "descent fit")
		},
	}, options.Everything)
}

func (a *app) explorer(l *study.Set) *tui.Model { return tui.New(l, a.out.theme(), a.look != "auto") }

func (a *app) explore(m *tui.Model, instead string) error {
	if _, terminal := a.out.terminalWidth(); !terminal {
		return options.Usage("the explorer needs a terminal, and there is none here: try %s", instead)
	}
	ctx, stop := untilSignalled()
	defer stop()
	unwritten, err := m.Run(ctx)
	for _, path := range unwritten {
		a.notes([]string{datasets.Clean(path) + " was not written, as the explorer closed first"})
	}
	return cmp.Or(context.Cause(ctx), err)
}

func (a *app) lessonCommand() *cobra.Command {
	var list, verify bool
	var encoding string
	command := &cobra.Command{
		Use:   "lesson [NAME|FILE]",
		Short: "Open a lesson: a built-in one, or a file of your own",
		Example: `  descent lesson --list
  descent lesson rate
  descent lesson week2.txt --verify`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, l := range lesson.Builtins() {
				names = append(names, l.Name+"\t"+l.Title)
			}
			return names, cobra.ShellCompDirectiveDefault
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if list {
				for _, l := range lesson.Builtins() {
					a.out.line(pad(l.Name, 12) + l.Title)
				}
				return nil
			}
			return a.teach(args, encoding, verify)
		},
	}
	command.Flags().BoolVar(&list, "list", false, "list the built-in lessons")
	command.Flags().BoolVar(&verify, "verify", false, "play the lesson unseen, and report the first claim that fails")
	command.Flags().StringVar(&encoding, "encoding", "",
		"the `NAME` of a lesson file's encoding, if not UTF-8, such as windows-1252")
	return command
}

func (a *app) teach(args []string, encoding string, verify bool) (err error) {
	chosen := lesson.Builtins()[0]
	if len(args) > 0 {
		chosen, err = lesson.Open(args[0], encoding)
		if err != nil {
			return err
		}
	}
	l, err := a.open(*chosen.Pages[0].Scene)
	if err != nil {
		// the file's fault, not the flags'
		return fmt.Errorf("the scene at line %d: %s", chosen.Pages[0].Line, err.Error())
	}
	m := a.explorer(l)
	if !verify {
		m.Teach(chosen)
		return a.explore(m, "descent lesson --verify to check a lesson")
	}
	err = m.Rehearse(chosen)
	if err != nil {
		return errors.New(err.Error())
	}
	a.out.line("All holds, on " + text.Plural(len(chosen.Pages), "page") + ".")
	return nil
}

func (a *app) datasetsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "datasets",
		Short: "List the built-in data sets and functions",
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			a.out.line("Data sets, all synthetic (descent NAME):")
			for _, b := range datasets.Builtins {
				a.out.line("  " + pad(b.Name, 12) + pad(text.Plural(b.Table().Rows, "row"), 10) + b.About)
			}
			a.out.line("\nFunctions (descent --function NAME):")
			for _, p := range surface.Presets {
				a.out.line("  " + pad(p.Name, 12) + p.Formula + ": " + p.About)
			}
		},
	}
}

func pad(s string, width int) string { return fmt.Sprintf("%-*s", width, s) }
