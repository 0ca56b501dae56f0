package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

// arm64Libraries is where Debian's libc6-arm64-cross puts the loader that the game needs.
const arm64Libraries = "/usr/aarch64-linux-gnu"

// emulated builds the game for arm64, and returns the command line that runs it.
func emulated(t *testing.T) []string {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("compares arm64 with amd64, on Linux")
	}
	need(t, "qemu-aarch64")
	if _, err := os.Stat(arm64Libraries); err != nil {
		lacking(t, "libc6-arm64-cross")
	}
	program := filepath.Join(t.TempDir(), "topple")
	if err := start(t, []string{"GOARCH=arm64", "CGO_ENABLED=0"}, "go", "build", "-trimpath", "-o", program, "..").wait(8 * time.Minute); err != nil {
		t.Fatal(err)
	}
	return []string{"qemu-aarch64", "-L", arm64Libraries, program}
}

func TestArm64(t *testing.T) {
	arm := emulated(t)
	t.Run("opens what was stored", func(t *testing.T) { wantStoredResults(t, arm...) })
	t.Run("plays at one table with amd64", func(t *testing.T) {
		relay := startRelay(t)
		to := relay.newInvite()
		first := startBot(t, to, "--open", "--throws-per-second=2")
		relay.awaitMembers(1)
		time.Sleep(1500 * time.Millisecond) // so that arm64 starts from a snapshot that amd64 took
		args := slices.Concat(arm[1:], []string{"bot", to.String(), "--json", "--seconds=8", "--throws-per-second=2"})
		report := (&bot{start(t, newHome(t), arm[0], args...)}).report()
		reports := append(finish(first), report)
		t.Logf("%d checks and %d throws on arm64", len(report.Checks), report.ThrowsMade)
		wantChecksAgree(t, reports...)
		wantEachThrowOnce(t, reports...)
	})
}
