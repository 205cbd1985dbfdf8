package cli

import (
	"flag"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/descent/descent/tui"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite the generated parts of docs/commands.md")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func allCommands() []*cobra.Command {
	cobra.EnableCommandSorting = false
	defer func() { cobra.EnableCommandSorting = true }()
	root := (&app{}).commands()
	return append([]*cobra.Command{root}, root.Commands()...)
}

func tableRow(cells ...string) string {
	return "| " + strings.ReplaceAll(strings.ReplaceAll(strings.Join(cells, "\x00"), "|", `\|`), "\x00", " | ") + " |\n"
}

func commandTable() string {
	table := "| Command | Does |\n|---|---|\n"
	for _, c := range allCommands() {
		table += tableRow("`"+strings.TrimSuffix(c.UseLine(), " [flags]")+"`", c.Short)
	}
	return table
}

func flagTable() string {
	var rows [][2]string
	takers := map[[2]string][]string{}
	for _, c := range allCommands() {
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			value, help := pflag.UnquoteUsage(f)
			name := strings.TrimSpace("--" + f.Name + " " + value)
			if f.Shorthand != "" {
				name = "-" + f.Shorthand + ", " + name
			}
			if f.DefValue != "" && f.DefValue != "false" {
				help += " (default " + f.DefValue + ")"
			}
			row, taker := [2]string{"`" + name + "`", help}, c.Name()
			if takers[row] == nil {
				rows = append(rows, row)
			}
			if c.PersistentFlags().Lookup(f.Name) != nil {
				taker = "all"
			} else if !c.HasParent() {
				taker = "explorer"
			}
			takers[row] = append(takers[row], taker)
		})
	}
	table := "| Flag | Meaning | Commands |\n|---|---|---|\n"
	for _, row := range rows {
		table += tableRow(row[0], row[1], strings.Join(takers[row], ", "))
	}
	return table
}

func TestReferenceIsFresh(t *testing.T) {
	const path = "../../docs/commands.md"
	page := string(must(os.ReadFile(path)))
	fresh := page
	for name, table := range map[string]string{"keys": tui.KeyTable(), "commands": commandTable(),
		"flags": flagTable()} {
		begin, end := "<!-- generated: "+name+" -->\n", "<!-- end -->"
		before, rest, _ := strings.Cut(fresh, begin)
		_, after, found := strings.Cut(rest, end)
		if !found {
			t.Fatalf("%s has no place for the %s", path, name)
		}
		fresh = before + begin + "\n" + table + "\n" + end + after
	}
	if *update {
		if err := os.WriteFile(path, []byte(fresh), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if fresh != page {
		t.Error("docs/commands.md is stale: run go test ./tui/cli -update")
	}
}

var (
	shellBlock = regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```")
	// A command ends at a pipe, a redirection, a comment, or the gap before a remark in --help.
	shownCommand = regexp.MustCompile(`(?m)^ *(?:\$ )?(?:descent|go run \.)((?: ` +
		`(?:'[^']*'|"[^"]*"|[^\s'"|<>#;&])+)*)(?:\s|$)`)
	fileName = regexp.MustCompile(`^(-|.*\.(csv|tsv|txt|dat|data|mat|xlsx?))$`)
)

// shownCommands returns the arguments of each example, as typed, by the page or the help that shows it.
func shownCommands() map[string][]string {
	texts := map[string]string{}
	for _, c := range allCommands() {
		texts["--help"] += c.Example + "\n"
	}
	for _, path := range append(must(filepath.Glob("../../docs/*.md")), must(filepath.Glob("../../README.md"))...) {
		for _, block := range shellBlock.FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
			texts[filepath.Base(path)] += regexp.MustCompile(` *\\\n *`).ReplaceAllString(block[1], " ")
		}
	}
	shown := map[string][]string{}
	for source, text := range texts {
		for _, command := range shownCommand.FindAllStringSubmatch(text, -1) {
			shown[source] = append(shown[source], command[1])
		}
	}
	return shown
}

// readsOtherFile reports whether a command needs input that the test does not have.
func readsOtherFile(args []string) bool {
	for i, word := range args {
		written := i > 0 && (args[i-1] == "--trace" || args[i-1] == "-o")
		if fileName.MatchString(word) && word != "sales.csv" && !written {
			return true
		}
	}
	return false
}

func TestShownCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh, to read the quotes")
	}
	shown := shownCommands()
	if len(shown["commands.md"]) == 0 || len(shown["--help"]) == 0 {
		t.Fatalf("found only %q", shown)
	}
	const sales = "price,ads,revenue\n9.5,200,2110\n10,150,1840\n8,260,2570\n12,90,1320\n" +
		"11,210,2005\n7.5,120,1985\n9,310,2700\n13,180,1690\n"
	for _, source := range slices.Sorted(maps.Keys(shown)) {
		for _, typed := range shown[source] {
			t.Chdir(t.TempDir())
			if err := os.WriteFile("sales.csv", []byte(sales), 0o644); err != nil {
				t.Fatal(err)
			}
			words := strings.Split(string(must(exec.Command("sh", "-c", `printf '%s\0' descent`+typed).Output())),
				"\x00")
			args := words[1 : len(words)-1]
			if readsOtherFile(args) {
				continue
			}
			var complaint strings.Builder
			code := Main(args, strings.NewReader(""), io.Discard, &complaint)
			if code != exitDone && code != exitDiverged && !strings.Contains(complaint.String(), "needs a terminal") {
				t.Errorf("%s shows descent%s: exit code %d: %s", source, typed, code, &complaint)
			}
		}
	}
}
