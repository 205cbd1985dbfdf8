package cli_test

import (
	"fmt"
	"os"
	"testing"
)

func TestColumnFlags(t *testing.T) {
	inFolderWith(t,
		map[string]string{"f": "a,b,c,y\n1,5,2,3\n2,3,9,5\n4,4,1,9\n7,1,3,15\n8,8,8,17\n", "bare": "1,2\n2,4\n3,7\n"})
	for flags, want := range map[string]string{"--drop b": "[a c]", "--x 1-2": "[a b]", "--drop 2-3": "[a]"} {
		if got := fmt.Sprint(asJSON(t, "fit f "+flags)["features"]); got != want {
			t.Errorf("%s: %s", flags, got)
		}
	}
	near(t, "rows", asJSON(t, "fit bare --header yes")["rows"], 0, 2)
	near(t, "rows", asJSON(t, "fit bare --header no")["rows"], 0, 3)
}

// The price rises by 2 a day, and 2024 is a leap year.
func TestADateIsAFeature(t *testing.T) {
	inFolderWith(t, map[string]string{"f": "day,price\n2024-01-01,10\n2024-02-01,72\n2024-07-01,374\n"})
	near(t, "the prediction", asJSON(t, "fit f --solver normal --predict 2025-01-01")["predictions"], 1e-12, 10+2*366)
	near(t, "the local one", asJSON(t, "local f --tau 500 --predict 2024-03-01")["predictions"], 1e-9, 10+2*60)
	mention(t, succeed(t, "fit f --predict 2025-01-01"), "predict 2025-01-01")
	mention(t, succeed(t, "plot f"), "2024-01", "2024-07")
	refuse(t, 2, "day", "fit f --predict 45")
}

func TestALessonInWindows1252OpensWithItsEncoding(t *testing.T) {
	inFolderWith(t, nil)
	if err := os.WriteFile("old.txt", []byte("descent lesson 1\n== Caf\xe9\nscene: line\ncheck: step = 0\n"),
		0o600); err != nil {
		t.Fatal(err)
	}
	refuse(t, 1, "--encoding windows-1252", "lesson old.txt --verify")
	mention(t, succeed(t, "lesson old.txt --verify --encoding windows-1252"), "All holds")
}
