package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestSearchFindsEachMistakeOfACarelessProgram(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("it builds the runtime for two more targets; set CI=1 to run it")
	}
	for _, target := range targets {
		if _, err := exec.LookPath(target.objdump); err != nil {
			t.Fatal(err)
		}
		faults, err := target.search("./testdata/careless", regexp.MustCompile(`^main\.`))
		if err != nil {
			t.Fatal(err)
		}
		if len(faults) != 3 || !strings.Contains(faults[0], "main.go:13") || !strings.Contains(faults[1], "main.go:14") ||
			!strings.Contains(faults[2], "<math.sin>") {
			t.Errorf("%v: found %q; want lines 13 and 14, and the sine", target.environment, faults)
		}
	}
}
