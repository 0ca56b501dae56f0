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
		var lines []string
		for _, fault := range faults {
			lines = append(lines, strings.Split(fault, ":")[1])
		}
		if got := strings.Join(lines, " "); got != "13 14 15" {
			t.Errorf("%v: found %q; want lines 13, 14 and 15", target.environment, faults)
		}
	}
}
