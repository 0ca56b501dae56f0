package towers

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"topple/scenes"
)

func titled(title string) *scenes.Scene {
	scene := scenes.Default().Clone()
	scene.Title = title
	return scene
}

func titles(t *testing.T, folder Folder) (all []string) {
	t.Helper()
	entries, err := folder.List()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if scene, err := entry.File.Load(); err != nil {
			all = append(all, "damaged "+entry.File.Name())
		} else {
			all = append(all, scene.Title)
		}
	}
	return all
}

func TestANameNeverBecomesAPathOrReplacesATower(t *testing.T) {
	dir := t.TempDir()
	folder := In(dir)
	names := []string{"Castle", "Castle", "castle", "../settings", "/etc/passwd", `C:\x`, "CON", ".", "塔 🏰", strings.Repeat("n", 200)}
	for _, name := range names {
		if err := folder.NewFile().Save(titled(name)); err != nil {
			t.Fatal(err)
		}
	}
	if got := titles(t, folder); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(names))) {
		t.Errorf("the towers are %q; want %q", got, names)
	}
	beside, _ := os.ReadDir(dir)
	inside, _ := os.ReadDir(string(folder))
	if len(beside) != 1 || len(inside) != len(names) {
		t.Errorf("%d things are in the game's folder and %d in the towers'", len(beside), len(inside))
	}
}

func TestTheListHasTheNewestFirstAndLeavesDamageAlone(t *testing.T) {
	folder := In(t.TempDir())
	if got := titles(t, folder); len(got) != 0 {
		t.Fatalf("before the first save there are %q", got)
	}
	half := titled("Half").Encode()[:200]
	_ = os.MkdirAll(filepath.Join(string(folder), "folder.json"), 0o700)
	for age, file := range []struct {
		name string
		data []byte
	}{
		{"z.json", titled("New").Encode()},
		{"half.json", half},
		{"By hand.JSON", append([]byte("\uFEFF"), titled("Old").Encode()...)},
		{"z.json123456", half}, // a save that a crash cut short
		{"._z.json", half},
	} {
		path, when := filepath.Join(string(folder), file.name), time.Now().Add(-time.Duration(age)*time.Hour)
		if err := errors.Join(os.WriteFile(path, file.data, 0o600), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := titles(t, folder), []string{"New", "damaged half.json", "Old"}; !slices.Equal(got, want) {
		t.Errorf("the list is %q; want %q", got, want)
	}
	if kept, _ := os.ReadFile(filepath.Join(string(folder), "half.json")); !slices.Equal(kept, half) {
		t.Error("the damaged file was changed")
	}
}

func TestABadSceneDoesNotReplaceAGoodOne(t *testing.T) {
	folder := In(t.TempDir())
	file := folder.NewFile()
	if file.Save(titled("Good")) != nil || file.Save(titled("two\nlines")) == nil {
		t.Fatal("want the first save taken and the second refused")
	}
	if got := titles(t, folder); !slices.Equal(got, []string{"Good"}) {
		t.Errorf("the towers are %q", got)
	}
	if err := errors.Join(file.Delete(), file.Delete()); err != nil || len(titles(t, folder)) != 0 {
		t.Errorf("deleting twice: %v", err)
	}
}

// slowDisk returns a Saver whose writes take a while, and a way to see the titles written so far.
func slowDisk(delay time.Duration) (*Saver, chan string) {
	written := make(chan string, 100)
	return &Saver{write: func(scene *scenes.Scene) error {
		time.Sleep(delay)
		written <- scene.Title
		return nil
	}}, written
}

func TestOnlyTheLastEditIsEverUnsaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		saver, written := slowDisk(40 * time.Millisecond)
		for edits := range 20 {
			if saver.Save(titled("Edit")); len(written) != edits {
				t.Fatalf("after %d edits %d are on the disk", edits+1, len(written))
			}
		}
		if err := saver.Close(); err != nil || len(written) != 20 {
			t.Errorf("after closing %d are on the disk (%v)", len(written), err)
		}
	})
}

func TestAStalledDiskHoldsUpOneEditAndGetsTheNewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		saver, written := slowDisk(time.Minute)
		start := time.Now()
		for _, title := range []string{"a", "b", "c", "d"} {
			saver.Save(titled(title))
		}
		if saved, _ := saver.State(); saved || time.Since(start) != patience {
			t.Errorf("saved: %v, after waiting %v", saved, time.Since(start))
		}
		if err := saver.Close(); err != nil || <-written != "a" || <-written != "d" {
			t.Errorf("want the first and the last edits written (%v)", err)
		}
	})
}

func TestAFailedSaveIsReportedAndTriedAgain(t *testing.T) {
	folder := In(t.TempDir())
	_ = os.WriteFile(string(folder), nil, 0o600) // a file where the folder should be
	saver := NewSaver(folder.NewFile(), titled("New"))
	saver.Save(titled("Mine"))
	saver.writing.Wait()
	if saved, err := saver.State(); saved || err == nil || !strings.Contains(err.Error(), string(folder)) {
		t.Errorf("saved: %v, with the error %v", saved, err)
	}
	_ = os.Remove(string(folder))
	if err := saver.Close(); err != nil || !slices.Equal(titles(t, folder), []string{"Mine"}) {
		t.Errorf("closing did not save it: %v", err)
	}
}

// edit saves a tower under each title in turn, and waits for the disk.
func edit(t *testing.T, saver *Saver, titles ...string) {
	t.Helper()
	for _, title := range titles {
		saver.Save(titled(title))
		saver.writing.Wait()
		if saved, err := saver.State(); !saved {
			t.Fatalf("%s is not saved: %v", title, err)
		}
	}
}

func TestTwoWindowsThatEditOneTowerEachKeepTheirOwn(t *testing.T) {
	folder, opened := In(t.TempDir()), titled("Castle")
	file := folder.NewFile()
	if err := file.Save(opened); err != nil {
		t.Fatal(err)
	}
	left, right := NewSaver(file, opened), NewSaver(file, opened)
	edit(t, left, "Left 1")
	edit(t, right, "Right 1")
	edit(t, left, "Left 2")
	edit(t, right, "Right 2")
	if got := slices.Sorted(slices.Values(titles(t, folder))); !slices.Equal(got, []string{"Left 2", "Right 2"}) {
		t.Errorf("the towers are %q", got)
	}
}

func TestAnEditReplacesOnlyTheTowerThatWasOpened(t *testing.T) {
	opened := titled("Castle")
	for name, c := range map[string]struct {
		meanwhile string
		replaced  bool
	}{
		"laid out by hand":         {"\uFEFF" + strings.ReplaceAll(string(opened.Encode()), "\n", "\r\n"), true},
		"changed by hand":          {string(titled("Keep").Encode()), false},
		"saved by a later release": {`{"version":2,"ropes":[]}`, false},
	} {
		folder := Folder(t.TempDir())
		file := folder.NewFile()
		saver := NewSaver(file, opened)
		if err := os.WriteFile(string(file), []byte(c.meanwhile), 0o600); err != nil {
			t.Fatal(err)
		}
		edit(t, saver, "First", "Mine")
		now, _ := os.ReadFile(string(file))
		all := titles(t, folder)
		if replaced := string(now) != c.meanwhile; replaced != c.replaced || replaced != (len(all) == 1) || !slices.Contains(all, "Mine") {
			t.Errorf("%s: replaced is %v, and the towers are %q", name, replaced, all)
		}
	}
}
