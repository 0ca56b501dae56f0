package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"topple/game/link"
	"topple/scenes"
)

func TestSim(t *testing.T) {
	bench, err := filepath.Abs("../build/bench/scenes")
	if err != nil {
		t.Fatal(err)
	}
	tower := link.Format(link.Scene, scenes.Default().Pack())
	testscript.Run(t, testscript.Params{
		Dir: "testdata/sim",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(topple)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("BENCH", bench)
			env.Setenv("LINK", tower)
			env.Setenv("LOUD_LINK", "Try <"+strings.ToUpper(tower[:70]+"\n> "+tower[70:])+"/>.")
			env.Setenv("CUT_LINK", tower[:len(tower)-9])
			env.Setenv("REPLAY_LINK", link.Format(link.Replay, []byte("a round")))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"pick": pickField, "edit": editFile},
	})
}

// pickField is "pick OUT KEY...": it writes one part of the last command's JSON to a file.
func pickField(ts *testscript.TestScript, _ bool, args []string) {
	var part any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &part))
	for _, key := range args[1:] {
		if part = part.(map[string]any)[key]; part == nil {
			ts.Fatalf("the output has no %q", key)
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), fmt.Append(nil, part), 0o600))
}

// editFile is "edit FILE PATTERN REPLACEMENT".
func editFile(ts *testscript.TestScript, _ bool, args []string) {
	before := ts.ReadFile(args[0])
	after := regexp.MustCompile(args[1]).ReplaceAllString(before, args[2])
	if after == before {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(after), 0o600))
}
