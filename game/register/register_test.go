//go:build !darwin && !windows

package register

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newUser gives the test a home of its own, with the XDG folders apart from it.
func newUser(t *testing.T) (root string) {
	root = t.TempDir()
	for variable, dir := range map[string]string{"HOME": "home", "XDG_DATA_HOME": "data", "XDG_CONFIG_HOME": "config"} {
		t.Setenv(variable, filepath.Join(root, dir))
	}
	return root
}

// traces lists the files under a folder whose names or contents speak of the game.
func traces(t *testing.T, root string) (paths []string) {
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		if name := strings.TrimPrefix(path, root); err == nil && strings.Contains(name+string(content), "topple") {
			paths = append(paths, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestAClaimStaysInTheUsersFoldersAndLeavesNoTraceWhenUndone(t *testing.T) {
	root := newUser(t)
	if err := Release(t.Context()); err != nil || Claimed() {
		t.Fatalf("undoing no claim gives: %v", err)
	}
	if made, _ := os.ReadDir(root); len(made) > 0 {
		t.Errorf("undoing no claim made %v", made)
	}
	for range 2 {
		if err := Claim(t.Context()); err != nil || !Claimed() {
			t.Fatalf("the claim gives: %v", err)
		}
	}
	if _, err := os.Stat(filepath.Join(root, "home")); err == nil || len(traces(t, root)) < 4 {
		t.Errorf("the claim is in %v, or used the home in place of the XDG folders", traces(t, root))
	}
	if claimed("/opt/another/topple") {
		t.Error("another copy of the game thinks that the claim is its own")
	}
	if err := Release(t.Context()); err != nil || Claimed() || len(traces(t, root)) > 0 {
		t.Errorf("undoing left %v: %v", traces(t, root), err)
	}
}

func TestOtherProgramsDefaultsComeBackByteForByte(t *testing.T) {
	for _, list := range []string{
		"",
		"[Default Applications]\ntext/html=firefox.desktop\n",
		"# mine\n[Added Associations]\nx-scheme-handler/topple=other.desktop;\n",
		"[Added Associations]\na/b=c.desktop;\n\n[Default Applications]\nx-scheme-handler/topple=other.desktop;last.desktop;\nimage/png=eog.desktop",
	} {
		claimed := withClaim(list)
		for _, kind := range []string{linkType, fileType} {
			if at, programs := programsFor(strings.Split(claimed, "\n"), kind); at < 0 || programs[0] != entryName {
				t.Errorf("%s is not claimed in:\n%s", kind, claimed)
			}
		}
		if withClaim(claimed) != claimed || withoutClaim(claimed) != list || withoutClaim(list) != list {
			t.Errorf("%q became %q, and then %q", list, claimed, withoutClaim(claimed))
		}
	}
}

func TestAListThatIsALinkStaysOne(t *testing.T) {
	root := newUser(t)
	kept, list := filepath.Join(root, "dotfiles", "mimeapps.list"), filepath.Join(root, "config", "mimeapps.list")
	if err := errors.Join(write(kept, ""), os.Mkdir(filepath.Dir(list), 0o700), os.Symlink(kept, list), Claim(t.Context())); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(kept)
	if target, _ := os.Readlink(list); target != kept || !strings.Contains(string(content), entryName) {
		t.Errorf("it leads to %q, which holds %q", target, content)
	}
}

func TestAPathIsQuotedOnlyWhereItMustBe(t *testing.T) {
	for path, want := range map[string]string{
		"/opt/jeux/töpple":      "/opt/jeux/töpple",
		"/home/a/100%/topple":   "/home/a/100%%/topple",
		"/home/a/My Games/t":    `"/home/a/My Games/t"`,
		`/a/$b"\c`:              `"/a/\\$b\\"\\\\c"`,
		"/a\nExec=other/topple": `"/a\nExec=other/topple"`,
	} {
		if got := execWord(path); got != want {
			t.Errorf("%q gives %s, want %s", path, got, want)
		}
	}
}

func TestAFileAddressIsAPath(t *testing.T) {
	for argument, want := range map[string]string{
		"file:///home/ann/best%20shot.topple": "/home/ann/best shot.topple",
		"100% mine.topple":                    "100% mine.topple",
		"file:notes.topple":                   "file:notes.topple",
	} {
		if got := PathOf(argument); got != want {
			t.Errorf("%q gives %q", argument, got)
		}
	}
}

func TestAProgramThatWillSoonBeGoneClaimsNothing(t *testing.T) {
	root := newUser(t)
	for program, wayOut := range map[string]string{
		"/tmp/go-build123/b001/exe/topple":                                           "go install",
		"/home/ann/.cache/go-build/3f/3f9a-d/topple":                                 "go install",
		"/private/var/folders/x/T/AppTranslocation/1/d/Topple.app/Contents/MacOS/go": "Applications",
	} {
		if err := claimIfLasting(t.Context(), program); err == nil || !strings.Contains(err.Error(), wayOut) || len(traces(t, root)) > 0 {
			t.Errorf("%s got %v", program, err)
		}
	}
}
