package options

import (
	"slices"
	"testing"
)

func TestEveryStepOfASettingCanBeSetAndReached(t *testing.T) {
	for _, s := range Settings() {
		for i, step := range s.Steps {
			o := For([]string{"heights"}, "")
			if err := s.Set(&o, step); err != nil {
				t.Errorf("--%s %s: %v", s.Name, step, err)
			}
			if i+1 < len(s.Steps) && s.Next(s.Value(&o), 1) != s.Steps[i+1] {
				t.Errorf("--%s goes from %s to %s", s.Name, s.Value(&o), s.Next(s.Value(&o), 1))
			}
			if i > 0 && s.Next(s.Value(&o), -1) != s.Steps[i-1] {
				t.Errorf("--%s goes back from %s to %s", s.Name, s.Value(&o), s.Next(s.Value(&o), -1))
			}
		}
	}
}

func TestANewFlagIsASetting(t *testing.T) {
	usual := flags
	defer func() { flags = usual }()
	colour := "red"
	flags = append(slices.Clip(flags), flag{Running, "colour", "NAME", "the colour (default red)",
		one(func(*Options) *string { return &colour }, words("red", "blue"))})
	all := Settings()
	s := all[len(all)-1]
	err := s.Set(&Options{}, s.Next(colour, -1))
	if err != nil || colour != "blue" || s.Label != "colour" || s.About != "Sets the colour." || s.Section != OfModel {
		t.Errorf("%+v gave %s: %v", s, colour, err)
	}
}
