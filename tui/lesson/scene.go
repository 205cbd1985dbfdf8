package lesson

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/descent/descent/tui/options"
)

const quotation = `"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’`

var (
	quoted = regexp.MustCompile(quotation)
	word   = regexp.MustCompile(`(?:` + quotation + `|\S)+`)
)

// readScene reads a command line. No shell sees it: quotes hold words together, and that is all.
func readScene(line, folder string) (*options.Options, error) {
	words := word.FindAllString(line, -1)
	for i := range words {
		words[i] = quoted.ReplaceAllString(words[i], "$1$2$3$4")
	}
	if len(words) > 0 && words[0] == "descent" { // as pasted from the export menu
		words = words[1:]
	}
	scene, err := options.Parse(words, func(name string) (string, error) { return locate(name, folder) })
	return &scene, err
}

// locate finds data in the lesson's folder, or else among the built-in sets.
func locate(name, folder string) (string, error) {
	switch {
	case !filepath.IsLocal(name) || filepath.Clean(name) == "-":
		return "", fmt.Errorf("%q is not in the lesson's folder", name)
	case holdsFile(folder, name):
		return filepath.Join(folder, name), nil
	case options.Builtin(name) == nil:
		return "", fmt.Errorf("%q is neither a file in the lesson's folder nor a built-in set", name)
	}
	return options.BuiltinPrefix + name, nil
}

// holdsFile follows no link that leads out of the folder.
func holdsFile(folder, name string) bool {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return false
	}
	defer root.Close() //nolint:errcheck // it is only read
	info, err := root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// setStage fills in what a page leaves unsaid: the scene of the page before, and the scene's own screen.
func (page *Page) setStage(before *Page) {
	screen := before.Screen
	if page.Scene == nil {
		page.Scene = before.Scene
	} else if screen = page.Scene.Screen; page.Scene.Racing() {
		screen = slices.Index(options.Screens, "compare")
	}
	if page.Screen < 0 {
		page.Screen = screen
	}
}
