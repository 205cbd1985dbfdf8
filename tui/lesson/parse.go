package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descent/descent/datasets"
	"github.com/descent/descent/tui/options"
	"github.com/descent/descent/tui/text"
)

// Keys lists those that a lesson may press. None of them opens a dialog, so none can reach a file.
var Keys = append(
	strings.Fields(`space right left up down home end [ ] + - * / b s n r l z tab f c v e g u S R { } ( ) % < >`),
	options.ScreenKeys()...)

// Panes lists those that a page may focus on.
var Panes = strings.Fields(`fit cost contour parameters confusion numbers surface rows update neuron matrices
	compare ranking paths lines sweep local tau table notes`)

var (
	header    = regexp.MustCompile(`^(?i)descent lesson (\d+)$`)
	directive = regexp.MustCompile(`^([A-Za-z]+):(\s*)(.*)$`)
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ")
)

type parser struct {
	Lesson
	folder string
	page   *Page
	prose  *string // what a plain line adds to
}

// Parse reads a lesson whose data files, if it names any, are in a folder. An error names its line.
func Parse(content, folder string) (*Lesson, error) {
	p, started := &parser{folder: folder}, false
	for i, line := range strings.Split(lineEnds.Replace(content), "\n") {
		var err error
		switch line = strings.TrimSpace(datasets.Clean(line)); {
		case strings.HasPrefix(line, "#") || line == "" && !started:
		case !started:
			started, err = true, checkHeader(line)
		case strings.HasPrefix(line, "=="):
			p.page = &Page{Line: i + 1, Title: strings.Trim(line, "= "), Right: -1}
			p.Pages, p.prose = append(p.Pages, p.page), &p.page.Text
		default:
			err = p.read(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if len(p.Pages) == 0 {
		return nil, errors.New(`line 1: a lesson needs the line "descent lesson 1", ` +
			`and a page that starts with "== its title"`)
	}
	before := &Page{}
	for _, page := range p.Pages {
		if err := page.finish(before); err != nil {
			return nil, fmt.Errorf("line %d: %w", page.Line, err)
		}
		before = page
	}
	p.Title = cmp.Or(p.Title, "Lesson")
	return &p.Lesson, nil
}

func checkHeader(line string) error {
	match := header.FindStringSubmatch(strings.Join(strings.Fields(line), " "))
	if match == nil {
		return errors.New(`a lesson starts with the line "descent lesson 1"`)
	}
	if version, _ := strconv.Atoi(match[1]); version < 1 || version > Version {
		return fmt.Errorf("this is format %s, and this descent reads formats up to %d", match[1], Version)
	}
	return nil
}

func (p *parser) read(line string) error {
	match := directive.FindStringSubmatch(line)
	switch page := p.page; {
	case page == nil && match != nil && strings.EqualFold(match[1], "title"):
		p.Title = match[3]
	case page == nil && line != "":
		return errors.New(`only "title:" can come before the first page, which starts with "== its title"`)
	case page == nil:
	case match != nil:
		// A lower-case word before a colon must be a known one, so that a slip is not taken for prose.
		name := strings.ToLower(match[1])
		if known, err := p.set(name, match[3]); known || match[1] == name && match[2] != "" {
			return err
		}
		p.say(line)
	case p.prose == &page.Question && (strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")):
		if line[0] == '*' && page.Right >= 0 {
			return errors.New("only one choice can be marked right with *")
		} else if line[0] == '*' {
			page.Right = len(page.Choices)
		}
		page.Choices = append(page.Choices, strings.TrimSpace(line[2:]))
	default:
		p.say(line)
	}
	return nil
}

// say adds a line to the prose. Lines run on, an empty one starts a paragraph, and one after ">" stands alone.
func (p *parser) say(line string) {
	prose := p.prose
	if n := len(p.page.Choices); prose == &p.page.Question && n > 0 {
		prose = &p.page.Choices[n-1]
	}
	alone, standsAlone := strings.CutPrefix(line, "> ")
	switch fresh := strings.HasSuffix(*prose, "\n"); {
	case line == "":
		*prose = strings.TrimSpace(*prose) + "\n\n"
	case standsAlone && fresh:
		*prose += alone + "\n"
	case standsAlone:
		*prose += "\n" + alone + "\n"
	case fresh:
		*prose += line
	default:
		*prose += " " + line
	}
}

func (p *parser) set(name, value string) (known bool, err error) {
	switch page := p.page; name {
	case "scene":
		page.Scene, err = readScene(value, p.folder)
	case "screen":
		var o options.Options
		err = o.Set("screen", value)
		page.Screen = o.Screen
	case "focus", "zoom":
		page.Focus, page.Zoomed = strings.ToLower(value), name == "zoom"
		err = oneOf(Panes, page.Focus)
	case "keys":
		for _, key := range strings.Fields(value) {
			if len(key) > 1 { // End is end, but S is not s
				key = strings.ToLower(key)
			}
			page.Keys = append(page.Keys, key)
		}
		err = oneOf(Keys, page.Keys...)
	case "question":
		page.Question, p.prose = value, &page.Question
	case "task":
		page.Task, p.prose = value, &page.Task
	case "answer":
		page.Answer, p.prose = value, &page.Answer
	case "goal":
		err = page.Goal.add(value)
	case "check":
		err = page.Check.add(value)
	case "then":
		err = page.Then.add(value)
	default:
		return false, fmt.Errorf("%q is not one of scene, screen, focus, zoom, question, task, goal, answer, keys, "+
			"check and then", name)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return true, err
}

func oneOf(allowed []string, words ...string) error {
	for _, word := range words {
		if !slices.Contains(allowed, word) {
			return fmt.Errorf("%q is not one of %s", word, strings.Join(allowed, " "))
		}
	}
	return nil
}

// finish checks that a page is whole, and marks the keys in its words.
func (page *Page) finish(before *Page) error {
	if page.Scene == nil && before.Scene == nil {
		return errors.New(`the first page needs a "scene:" line`)
	}
	page.setStage(before)
	if page.Task == "" && page.Goal != nil {
		page.Task = "Reach this: " + page.Goal.String() + "."
	}
	for _, prose := range []*string{&page.Text, &page.Question, &page.Task, &page.Answer} {
		*prose = text.Keys(strings.TrimSpace(*prose))
	}
	for i := range page.Choices {
		page.Choices[i] = text.Keys(strings.TrimSpace(page.Choices[i]))
	}
	switch asks := page.Question != ""; {
	case asks && page.Goal != nil:
		return errors.New("a page has a question or a goal, not both")
	case asks && (len(page.Choices) < 2 || len(page.Choices) > 4 || page.Right < 0):
		return errors.New(`a question needs 2 to 4 choices, each on a line after "- ", or after "* " for the right one`)
	case page.Task != "" && page.Goal == nil:
		return errors.New(`a task needs a "goal:" line to be checked against`)
	case !asks && page.Goal == nil && (page.Answer != "" || page.Keys != nil || page.Then != nil):
		return errors.New(`"answer:", "keys:" and "then:" need a question or a goal`)
	}
	return nil
}
