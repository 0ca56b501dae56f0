package screens

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/natefinch/atomic"

	"topple/predict"
	"topple/table"
)

// reportFault saves what differed, if a repair has found this computer's world to be the wrong one.
func (t *tableScreen) reportFault() {
	select {
	case fault := <-t.faults:
		t.game.saveReport(fault)
	default:
	}
}

func (g *Game) saveReport(fault predict.Fault) {
	path := filepath.Join(g.ReportsDir(), time.Now().Format("repair-2006-01-02-150405.txt"))
	report := fmt.Appendf(nil, "On %s/%s, with rules %d, the check at step %d was %016x and should have been %016x.\nThe first difference: %s\n",
		runtime.GOOS, runtime.GOARCH, table.RulesVersion, fault.Step, fault.Wrong, fault.Right, fault.Difference)
	g.Go(func(context.Context) func() {
		if err := errors.Join(os.MkdirAll(g.ReportsDir(), 0o700), atomic.WriteFile(path, bytes.NewReader(report))); err != nil {
			return func() { g.Warn(fmt.Errorf("a report of the repair could not be saved: %w", err)) }
		}
		return func() { g.Notify("There is a report of the repair in " + path) }
	})
}
