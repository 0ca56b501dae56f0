// Bench times the engine beside Chipmunk2D and Rapier, on the same scenes in one run.
//
//	go run ./build/bench [-alone] [-runs N] [SCENE...]
//
// A scene is the name of a file in the scenes folder, or of one that made.go builds. The peers need
// gcc, Node.js, and Debian's libchipmunk-dev and libjansson-dev; -alone leaves them out.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"
)

var usualScenes = []string{"tower", "castle", "heap", "posts", "pit", "tall", "chains"}

func main() {
	log.SetFlags(0)
	alone := flag.Bool("alone", false, "leave out the peers")
	runs := flag.Int("runs", 5, "how many times each engine runs each scene")
	flag.Parse()
	if err := bench(flag.Args(), max(*runs, 1), *alone); err != nil {
		log.Fatal("bench: ", err)
	}
}

func bench(names []string, runs int, alone bool) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	defer out.Flush()
	var rivals []peer
	if !alone {
		var err error
		if rivals, err = installPeers(); err != nil {
			return fmt.Errorf("%w\ninstall what is missing, or leave the peers out with -alone", err)
		}
	}

	everything := len(names) == 0
	if everything {
		names = usualScenes
	}
	fmt.Fprintln(out, "scene\tbodies\tengine\tstep µs\t\trollback µs\t\tsnapshot bytes\t\t")
	for _, name := range names {
		if err := compare(out, name, runs, rivals); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if everything {
		return baselines(out, runs)
	}
	return nil
}

// compare prints a row for each engine, with each peer's figures as multiples of ours.
func compare(out *tabwriter.Writer, name string, runs int, rivals []peer) error {
	description, err := load(name)
	if err != nil {
		return err
	}
	t := newTrial(description, runs)
	ours, err := t.measure()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\t%d\tTopple\t%.1f\t\t%.0f\t\t%.0f\t\t\n", name, len(t.Bodies), ours.Step, ours.Rollback, ours.Snapshot)
	for _, rival := range rivals {
		theirs, err := rival.measure(t)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\t\t%s\t%s%s%s\n", rival.name,
			against(theirs.Step, ours.Step), against(theirs.Rollback, ours.Rollback), against(theirs.Snapshot, ours.Snapshot))
	}
	return nil
}

func against(theirs, ours float64) string {
	if theirs == 0 {
		return "\t\t"
	}
	return fmt.Sprintf("%.0f\t%.1f×\t", theirs, theirs/ours)
}

// baselines compares the engine with itself, for each body: large against small, and asleep against awake.
func baselines(out *tabwriter.Writer, runs int) error {
	fmt.Fprintln(out, "\nscene\tns a body\tbaseline\tns a body\tratio\t")
	for _, names := range [][2]string{
		{"pyramid-4000", "pyramid-400"},
		{"towers-4000", "towers-400"},
		{"sleeping", "waking"},
		{"sleeping-but-one", "waking"},
	} {
		var cost [2]float64
		for i, name := range names {
			t := newTrial(made[name](), runs)
			if t.Sleep {
				t.warmUp = 120 // steps in which to fall asleep
			}
			figures, err := t.measure()
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			cost[i] = 1000 * figures.Step / float64(len(t.Bodies))
		}
		fmt.Fprintf(out, "%s\t%.1f\t%s\t%.1f\t%.3f\t\n", names[0], cost[0], names[1], cost[1], cost[0]/cost[1])
	}
	return nil
}
