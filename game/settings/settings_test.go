package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const sample = `{
  "version": 1,
  "name": "Zoë 李",
  "volume": 35,
  "bests": {"arch": {"stars": 2, "throws": 4}}
}
`

func folderWith(t *testing.T, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func finish(t *testing.T, s *Store) {
	t.Helper()
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}

func reopened(t *testing.T, dir string) Settings {
	t.Helper()
	s := Open(dir)
	defer finish(t, s)
	if err := s.Problem(); err != nil {
		t.Error(err)
	}
	return s.Get()
}

func TestChangesShowAtOnceAndOutliveTheGame(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	s := Open(dir)
	s.Change(func(s *Settings) { s.Name, s.Predict = "Ann", false })
	want := Default()
	want.Name, want.Predict = "Ann", false
	if diff := cmp.Diff(want, s.Get()); diff != "" {
		t.Errorf("at once: %s", diff)
	}
	finish(t, s)
	if diff := cmp.Diff(want, reopened(t, dir)); diff != "" {
		t.Errorf("next time: %s", diff)
	}
}

func TestOnlyABetterResultReplacesABest(t *testing.T) {
	s := Default()
	for _, result := range []Best{{1, 6}, {3, 2}, {3, 1}, {3, 2}, {2, 1}} {
		s.Record("arch", result)
	}
	s.Record("failed", Best{0, 3})
	if diff := cmp.Diff(map[string]Best{"arch": {3, 1}}, s.Bests); diff != "" {
		t.Error(diff)
	}
}

func TestAFileAsEditorsSaveItLoads(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := Default()
	want.Name, want.Volume, want.Bests["arch"] = "Zoë 李", 35, Best{2, 4}
	for name, content := range map[string]string{
		"plain":    sample,
		"BOM":      "\ufeff" + sample,
		"CRLF":     strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":   utf16,
		"capitals": strings.Replace(sample, "volume", "Volume", 1),
	} {
		if diff := cmp.Diff(want, reopened(t, folderWith(t, content))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSettingsThatALaterReleaseAddedOutliveAChange(t *testing.T) {
	dir := folderWith(t, `{"version":1,"Volume":35,"keys":{"throw":["F",9007199254740993]},"mu\"sic":0.5}`)
	for _, volume := range []int{50, 60} {
		s := Open(dir)
		s.Change(func(s *Settings) { s.Volume = volume })
		finish(t, s)
	}
	saved, _ := os.ReadFile(filepath.Join(dir, FileName))
	for _, text := range []string{`"keys": {"throw":["F",9007199254740993]}`, `"mu\"sic": 0.5`, `olume"`} {
		if got := strings.Count(string(saved), text); got != 1 {
			t.Errorf("%s stands %d times in\n%s", text, got, saved)
		}
	}
	if got := reopened(t, dir).Volume; got != 60 {
		t.Errorf("the volume is %d", got)
	}
}

func TestNumbersOutOfRangeAreBroughtIn(t *testing.T) {
	got := reopened(t, folderWith(t, `{"version":1,"volume":900,"scale":-3,"bests":null}`))
	if got.Volume != 100 || got.Scale != MinScale || got.Bests == nil {
		t.Errorf("got %+v", got)
	}
}

func TestAnUnusableFileIsSetAsideAndReported(t *testing.T) {
	for _, c := range []struct{ content, aside, cause string }{
		{sample[:30], "settings-damaged-1.json", "line 3"},
		{"", "settings-damaged-1.json", "unexpected end"},
		{`{"name":"Ann"}`, "settings-damaged-1.json", "no version"},
		{`{"version":1,"volume":"loud"}`, "settings-damaged-1.json", `"volume"`},
		{sample + strings.Repeat(" ", maxFileSize), "settings-damaged-1.json", "larger than"},
		{`{"volume":{"music":3},"version":2}`, "settings-newer-1.json", "newer Topple"},
	} {
		dir := folderWith(t, c.content)
		s := Open(dir)
		if problem := fmt.Sprint(s.Problem()); !strings.Contains(problem, c.cause) || !strings.Contains(problem, c.aside) {
			t.Errorf("told %q, want %q and %q in it", problem, c.cause, c.aside)
		}
		s.Change(func(s *Settings) { s.Name = "Bo" })
		finish(t, s)
		if kept, err := os.ReadFile(filepath.Join(dir, c.aside)); err != nil || string(kept) != c.content {
			t.Errorf("%s: the file was not kept as it was (%v)", c.cause, err)
		}
		if got := reopened(t, dir).Name; got != "Bo" {
			t.Errorf("%s: the new file has the name %q", c.cause, got)
		}
	}
}

func TestDamageWhileRunningLosesNeitherProgressNorAnEarlierDamagedFile(t *testing.T) {
	dir := folderWith(t, sample)
	s := Open(dir)
	for name, content := range map[string]string{FileName: "second", "settings-damaged-1.json": "first"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.Change(func(s *Settings) { s.Volume = 1 })
	finish(t, s)
	for i, want := range []string{"first", "second"} {
		if kept, _ := os.ReadFile(filepath.Join(dir, fmt.Sprintf("settings-damaged-%d.json", i+1))); string(kept) != want {
			t.Errorf("kept %q, want %q", kept, want)
		}
	}
	if got := reopened(t, dir); got.Bests["arch"].Stars != 2 || got.Volume != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestTwoRunningCopiesKeepEachOthersProgress(t *testing.T) {
	const levels = 20
	dir := t.TempDir()
	var copies sync.WaitGroup
	for _, s := range []*Store{Open(dir), Open(dir)} {
		copies.Go(func() {
			for i := range levels {
				s.Change(func(settings *Settings) { settings.Record(fmt.Sprintf("%p-%d", s, i), Best{1, 1}) })
			}
			finish(t, s)
		})
	}
	copies.Wait()
	if got := len(reopened(t, dir).Bests); got != 2*levels {
		t.Errorf("%d levels are cleared, want %d", got, 2*levels)
	}
}

func TestWithNowhereToSaveTheGameGoesOnAndSaysSo(t *testing.T) {
	s := Open(filepath.Join(folderWith(t, sample), FileName, "topple"))
	if s.Problem() == nil {
		t.Error("the player is told nothing")
	}
	s.Change(func(s *Settings) { s.Volume = 5 })
	if err := s.Close(); err == nil || s.Get().Volume != 5 {
		t.Errorf("closing gave %v, and the volume is %d", err, s.Get().Volume)
	}
}
