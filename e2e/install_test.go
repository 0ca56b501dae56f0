package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"topple/game/library"
	"topple/table/replay/replaytest"
)

// asNobody runs a command in the root folder as a user with no privileges, whose sound goes nowhere.
func asNobody(command ...string) []string {
	return slices.Concat([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "env", "-C", "/", "PULSE_SERVER=unix:/nonexistent"}, command)
}

// nobodysDesktop returns a desktop whose home belongs to that user.
func nobodysDesktop(t *testing.T) *desktop {
	if os.Getuid() != 0 {
		lacking(t, "root, to install the game and to run it as someone else")
	}
	need(t, "setpriv", "setsid", "gio", "xdg-open")
	d := newDesktop(t, smallWindow)
	d.env = append(d.env, "TOPPLE_LOG=1", "XDG_CURRENT_DESKTOP=X-Generic", "DBUS_SESSION_BUS_ADDRESS=disabled:", "BROWSER=false")
	d.run("chown", "65534", homeOf(d.env))
	d.run("chmod", "a+rx", filepath.Dir(homeOf(d.env)))
	return d
}

// wantToStartAndOpenLinks starts the game from a desktop entry, and then by a replay link.
func wantToStartAndOpenLinks(t *testing.T, prepare func(*desktop) (entry string)) {
	t.Run("from its desktop entry", func(t *testing.T) {
		d := nobodysDesktop(t)
		w := d.opens(asNobody("gio", "launch", prepare(d))...)
		w.click("Play")
		w.sees("table")
		w.screenshot("installed")
	})
	t.Run("by a replay link", func(t *testing.T) {
		d, round := nobodysDesktop(t), replaytest.Tower(t, 1, 30)
		prepare(d)
		w := d.opens(asNobody("xdg-open", library.Link(round))...)
		w.await("replay", func(l logLine) bool { return l.Sum == sumOf(round) })
	})
}

func TestInstalledDebStarts(t *testing.T) {
	deb := packagePath(t, runtime.GOARCH+".deb")
	if _, err := os.Stat("/usr/bin/topple"); err == nil || os.Getuid() != 0 {
		lacking(t, "root, on a machine where the game is not installed")
	}
	outputOf(t, "", "dpkg", "--install", deb)
	t.Cleanup(func() { outputOf(t, "", "dpkg", "--purge", "topple") })
	wantToStartAndOpenLinks(t, func(*desktop) string { return "/usr/share/applications/topple.desktop" })
}

func TestGoInstallFromAFreshCloneStarts(t *testing.T) {
	packagePath(t, "") // it belongs with the slow checks of a release
	need(t, "git")
	clone, bin := t.TempDir(), t.TempDir()
	outputOf(t, "", "git", "clone", "--quiet", "--depth=1", "file://"+must(filepath.Abs(".."))(t), clone)
	if err := start(t, []string{"GOBIN=" + bin}, "go", "install", "-C", clone, ".").wait(8 * time.Minute); err != nil {
		t.Fatal(err)
	}
	outputOf(t, "", "rm", "-rf", clone)
	outputOf(t, "", "chmod", "a+rx", bin, filepath.Dir(bin))
	wantToStartAndOpenLinks(t, func(d *desktop) string {
		register := asNobody(filepath.Join(bin, "topple"), "register")
		d.run(register[0], register[1:]...)
		return filepath.Join(homeOf(d.env), ".local/share/applications/topple.desktop")
	})
}
