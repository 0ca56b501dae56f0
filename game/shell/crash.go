package shell

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/natefinch/atomic"

	"topple/assets"
	"topple/game/library"
)

// ReportsDir returns the folder for reports of crashes and of worlds that differed.
func (a *App) ReportsDir() string { return filepath.Join(a.Dir, "reports") }

// WatchForCrashes has the runtime write a report if any goroutine crashes, and tells the player of
// one that an earlier run left.
func (a *App) WatchForCrashes() error {
	if err := os.MkdirAll(a.ReportsDir(), 0o700); err != nil {
		return err
	}
	// Every running copy appends to this one file, so none needs to know whether another is alive.
	latest := filepath.Join(a.ReportsDir(), "latest-crash.txt")
	report, err := fileCrash(latest, library.In(a.Dir))
	if err != nil {
		return err
	}
	if report != "" {
		a.Push(&Dialog{
			Title: "Topple crashed last time", Icon: assets.IconWarning,
			Text:    "Sorry. The round that you were playing is under Replays, and there is a report in " + report,
			Answers: []Answer{{"Copy its path", func() { a.Copy(report, "Path copied") }}, {Label: "Close"}},
		})
	}
	output, err := os.OpenFile(latest, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer output.Close()
	return debug.SetCrashOutput(output, debug.CrashOptions{})
}

// fileCrash moves what the runtime wrote into a report of its own, and returns its path if there is one.
func fileCrash(latest string, replays library.Library) (string, error) {
	info, err := os.Stat(latest)
	if err != nil || info.Size() == 0 {
		return "", nil // a fault other than absence shows when the file is opened to write
	}
	trace, err := os.ReadFile(latest)
	if err != nil {
		return "", err
	}
	build, _ := debug.ReadBuildInfo()
	report := filepath.Join(filepath.Dir(latest), "crash-"+library.Stamp(info.ModTime())+".txt")
	text := fmt.Appendf(nil, "Topple crashed on %s/%s.\n\n%s\nThe build that found this report:\n%s", runtime.GOOS, runtime.GOARCH, trace, build)
	if round, playing := replays.RoundAt(info.ModTime()); playing {
		text = fmt.Appendf(text, "\nThe last round up to the crash, which topple replay reads from this report:\n%s\n", library.Link(round))
	}
	if err := atomic.WriteFile(report, bytes.NewReader(text)); err != nil {
		return "", err
	}
	return report, os.Truncate(latest, 0)
}
