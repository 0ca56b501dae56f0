package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"topple/game/settings"
	"topple/scenes"
)

// Each folder in testdata/stored holds what one release wrote. Every later release must open all of it
// with the same results, so nothing there is ever changed: a new release adds a folder.
func eachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	releases := must(os.ReadDir("testdata/stored"))(t)
	if len(releases) == 0 {
		t.Fatal("no release is stored")
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) { test(t, filepath.Join("testdata/stored", release.Name())) })
	}
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile(path))(t), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// wantStoredResults runs each example through a command line. A .txt example is a link, as it was copied.
func wantStoredResults(t *testing.T, program ...string) {
	type example struct {
		Command []string
		Prints  map[string]any
	}
	eachRelease(t, func(t *testing.T, folder string) {
		for name, want := range readJSON[map[string]example](t, filepath.Join(folder, "results.json")) {
			argument := filepath.Join(folder, name)
			if strings.HasSuffix(name, ".txt") {
				argument = string(must(os.ReadFile(argument))(t))
			}
			args := append(append(program[1:len(program):len(program)], want.Command...), "--json", argument)
			var got map[string]any
			if err := json.Unmarshal([]byte(outputOf(t, "", program[0], args...)), &got); err != nil {
				t.Fatal(err)
			}
			for key, value := range want.Prints {
				if diff := cmp.Diff(value, got[key]); diff != "" {
					t.Errorf("%s: %s: %s", name, key, diff)
				}
			}
		}
	})
}

func TestStoredLinksAndFilesGiveTheResultsThatTheyGave(t *testing.T) { wantStoredResults(t, topple) }

func TestStoredBuiltInScenesAreUnchanged(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		for name, hash := range readJSON[map[string]string](t, filepath.Join(folder, "built-in.json")) {
			if scene, exists := scenes.Builtin(name); !exists || fmt.Sprintf("%x", scene.Hash()) != hash {
				t.Errorf("%s is gone or changed, which breaks the replays that name it; add a scene instead", name)
			}
		}
	})
}

func TestStoredSettingsAndProgressOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(folder, "config"))); err != nil {
			t.Fatal(err)
		}
		store := settings.Open(dir)
		defer store.Close()
		got := store.Get()
		want := settings.Settings{
			Version: got.Version, Name: "Zoë 東京", Volume: 35, Scale: 125, Fullscreen: true, ReducedMotion: true, Relay: "relay.example.org",
			Bests: map[string]settings.Best{scenes.Ladder()[0].Name: {Stars: 3, Throws: 1}, scenes.Ladder()[1].Name: {Stars: 2, Throws: 3}},
		}
		if diff, problem := cmp.Diff(want, got), store.Problem(); diff != "" || problem != nil {
			t.Error(diff, problem)
		}
	})
}
