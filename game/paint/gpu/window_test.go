package gpu

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// A window runs the tests' drawing inside Ebiten's loop, one job a frame.
type window struct {
	jobs chan func()
	done chan int
	code int
}

var (
	theWindow = &window{jobs: make(chan func()), done: make(chan int)}
	noWindow  error // why there is none
)

func (w *window) Update() error {
	select {
	case job := <-w.jobs:
		job()
		return nil
	case w.code = <-w.done:
		return ebiten.Termination
	}
}

func (*window) Draw(*ebiten.Image) {}

func (*window) Layout(int, int) (width, height int) { return 16, 16 }

// inFrame runs a job in the next frame, and waits for it.
func inFrame(tb testing.TB, job func()) {
	tb.Helper()
	if noWindow != nil && os.Getenv("CI") != "" {
		tb.Fatal(noWindow)
	}
	if noWindow != nil {
		tb.Skip(noWindow)
	}
	finished := make(chan struct{})
	theWindow.jobs <- func() { job(); close(finished) }
	<-finished
}

func TestMain(m *testing.M) { os.Exit(runInWindow(m)) }

func runInWindow(m *testing.M) int {
	stop, err := startDisplay()
	if err != nil {
		noWindow = fmt.Errorf("this test needs Xvfb: %w", err)
		return m.Run()
	}
	defer stop()
	go func() { theWindow.done <- m.Run() }()
	ebiten.SetWindowSize(16, 16)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGame(theWindow); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return theWindow.code
}

// startDisplay starts an X server of the tests' own, on a free display.
func startDisplay() (stop func(), err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "64x64x24")
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return nil, err
	}
	return stop, os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}
