package e2e

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"topple/game/library"
	"topple/game/link"
	"topple/physics"
	"topple/scenes"
	"topple/table"
	"topple/table/replay"
	"topple/table/replay/replaytest"
)

// features times jobs as a person would, from the command or click to the result. Its first size is the
// usual one, and is the baseline for the others.
type features struct {
	*testing.B
	size  string
	usual map[string]time.Duration
}

func eachSize(b *testing.B, unit string, sizes []int, jobs func(f *features, size int)) {
	f := &features{B: b, usual: map[string]time.Duration{}}
	for _, size := range sizes {
		f.size = fmt.Sprint(size, "_", unit)
		jobs(f, size)
	}
}

// time reports a job's median. The job says how long it took, which leaves out what it had to set up.
func (f *features) time(name string, job func(b *testing.B) time.Duration) {
	f.Run(name+"/"+f.size, func(b *testing.B) {
		var took []time.Duration
		for b.Loop() {
			took = append(took, job(b))
		}
		slices.Sort(took)
		median := took[len(took)/2]
		if f.usual[name] == 0 {
			f.usual[name] = median
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median.Seconds()*1000, "ms")
		b.ReportMetric(float64(median)/float64(f.usual[name]), "×usual")
	})
}

func (f *features) command(name string, args ...string) {
	f.time(name, func(b *testing.B) time.Duration {
		began := time.Now()
		if err := start(b, nil, topple, args...).wait(patience); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	})
}

// window times a launch up to the log line that until waits for.
func (f *features) window(name string, until func(*window) logLine, args ...string) {
	f.time(name, func(b *testing.B) time.Duration {
		d := newDesktop(b, smallWindow)
		began := time.Now()
		w := d.open(args...)
		defer w.quit()
		return until(w).Time.Sub(began)
	})
}

// timeClick times a click from the frame that saw it to the log line that until waits for.
func (w *window) timeClick(name string, until func(*window) logLine) time.Duration {
	w.click(name)
	return until(w).Time.Sub(w.latest("mouse").Time)
}

// first waits for a line of any kind that fits, and returns the earliest.
func (w *window) first(fits func(logLine) bool) logLine {
	eventually(w.t, windowPatience, "a line in the log", func() bool {
		w.logged("")
		return slices.ContainsFunc(w.lines, fits)
	})
	return w.lines[slices.IndexFunc(w.lines, fits)]
}

func writeIn(b *testing.B, dir, name string, data []byte) string {
	path, err := library.WriteNew(dir, strings.TrimSuffix(name, filepath.Ext(name)), filepath.Ext(name), data)
	if err != nil {
		b.Fatal(err)
	}
	return path
}

// rubbleWall is courses of bricks of random widths, which pack badly, and a steel ball that ploughs
// through them from the first step.
func rubbleWall(bricks int) *scenes.Scene {
	const course, joint = 0.25, 0.02
	random, scene := rand.New(rand.NewPCG(1, 2)), scenes.New()
	width := float32(math.Sqrt(float64(bricks))) * 0.7
	ball := scenes.NewBody(scenes.Steel, -width/2-2, 2, 1.5, 1.5)
	ball.Shape, ball.VX = scenes.Ball, 25
	scene.Bodies = []scenes.Body{scenes.NewBody(scenes.Table, 0, -0.5, width+16, 1), ball}
	for x, y := -width/2, float32(course/2); len(scene.Bodies) < bricks+2; {
		w := 0.3 + 0.4*random.Float32()
		scene.Bodies = append(scene.Bodies, scenes.NewBody(scenes.Material(random.IntN(2)), x+w/2, y, w, course))
		if x += w + joint; x > width/2 {
			x, y = -width/2, y+course
		}
	}
	return scene
}

func BenchmarkFeaturesOfAScene(b *testing.B) {
	eachSize(b, "bodies", []int{300, 3000}, func(f *features, size int) {
		scene, dir := rubbleWall(size), b.TempDir()
		file, text := writeIn(b, dir, "wall.json", scene.Encode()), link.Format(link.Scene, scene.Pack())
		b.Logf("%d bodies make a link of %d characters", size, len(text))
		standing := func(w *window) logLine {
			return w.first(func(l logLine) bool { return l.Msg == "table" && l.Standing > size/2 })
		}
		f.command("sim", "sim", file, "--json")
		f.command("sim_link", "sim", text, "--json")
		f.command("sim_save", "sim", file, "--until=60", "--snapshot-at=60", "--save", filepath.Join(dir, "saved.json"))
		f.window("open_file", standing, file)
		f.window("open_link", standing, text)
		f.time("frame", func(b *testing.B) time.Duration {
			w := openWindow(b, file)
			defer w.quit()
			return time.Duration(w.await("frames", func(logLine) bool { return true }).MedianMicros) * time.Microsecond
		})
		pasted := func(b *testing.B) *window {
			w := openWindow(b, "host", "--listen=127.0.0.1:0")
			w.sees("table")
			w.setClipboard(text)
			w.key("ctrl+v")
			w.sees("tower")
			return w
		}
		f.time("edit", func(b *testing.B) time.Duration {
			w := pasted(b)
			defer w.quit()
			return w.timeClick("Edit a copy", showing("build"))
		})
		f.time("bring_to_a_table", func(b *testing.B) time.Duration {
			w := pasted(b)
			defer w.quit()
			return w.timeClick("Free play", standing)
		})
		f.time("join_its_table", func(b *testing.B) time.Duration {
			w := pasted(b)
			defer w.quit()
			w.timeClick("Free play", standing)
			began := w.latest("check").Step
			w.await("check", func(l logLine) bool { return l.Step >= began+180 })
			return (&bot{start(b, nil, topple, "bot", w.game.lastWordOfFirstLine(), "--json", "--seconds=0.1")}).joinTime()
		})
	})
}

func (b *bot) joinTime() time.Duration {
	return time.Duration(b.report().JoinMillis * float64(time.Millisecond))
}

func BenchmarkFeaturesOfATable(b *testing.B) {
	eachSize(b, "members", []int{4, 40}, func(f *features, size int) {
		f.time("last_join", func(b *testing.B) time.Duration {
			relay := startRelay(b)
			to, began := relay.newInvite(), time.Now()
			bots := []*bot{startBot(b, to, "--open")}
			for relay.awaitMembers(1); len(bots) < size; relay.awaitMembers(len(bots)) {
				bots = append(bots, startBot(b, to, fmt.Sprint("--watch=", len(bots) >= table.MaxSeats)))
			}
			time.Sleep(10 * time.Second)
			reports := finish(bots...)
			wantChecksAgree(b, reports...)
			relay.kill()
			used := relay.cmd.ProcessState.UserTime() + relay.cmd.ProcessState.SystemTime()
			slices.SortFunc(reports, func(a, b botReport) int { return cmp.Compare(a.Speed, b.Speed) })
			b.Logf("speed: median %.3f, least %.3f; the relay used %.1f%% of a core", reports[size/2].Speed, reports[0].Speed, 100*used.Seconds()/time.Since(began).Seconds())
			return bots[size-1].joinTime()
		})
	})
}

// freePlay is a round in which four players throw by turns, so many steps apart.
func freePlay(b *testing.B, scene *scenes.Scene, minutes int, apart physics.Step) replay.Round {
	steps := physics.Step(minutes) * 60 * physics.StepsPerSecond
	return replaytest.Play(b, table.SetupFor(scenes.Free, scene, 4), steps, func(live *table.Table) []table.Input {
		if live.Step()%apart != 0 {
			return nil
		}
		return []table.Input{replaytest.ThrowAtABlock(live, table.Seat(live.Step()/apart%4), scenes.Wooden)}
	})
}

func (f *features) replayCommands(file string) {
	f.command("verify", "replay", file, "--verify")
	f.command("link", "replay", file, "--link")
	f.command("gif", "replay", file, "--gif", file+".gif")
}

func showing(screen string) func(*window) logLine {
	return func(w *window) logLine { return w.await("screen", func(l logLine) bool { return l.Name == screen }) }
}

func BenchmarkFeaturesOfARound(b *testing.B) {
	eachSize(b, "minutes", []int{1, 10, 60}, func(f *features, size int) {
		round := freePlay(b, scenes.Default(), size, physics.StepsPerSecond/4)
		file := writeIn(b, b.TempDir(), "round.topple", replay.EncodeFile(round))
		f.replayCommands(file)
		f.command("verify_link", "replay", library.Link(round), "--verify")
		f.window("open_link", showing("viewer"), library.Link(round))
		f.window("open_and_check", func(w *window) logLine {
			return w.await("replay", func(l logLine) bool { return l.Sum == sumOf(round) })
		}, file)
	})
}

func BenchmarkFeaturesOfABusyRound(b *testing.B) {
	eachSize(b, "bodies", []int{300, 3000}, func(f *features, size int) {
		round := freePlay(b, rubbleWall(size), 3, 3*physics.StepsPerSecond)
		f.replayCommands(writeIn(b, b.TempDir(), "wall.topple", replay.EncodeFile(round)))
	})
}

func BenchmarkFeaturesOfAFile(b *testing.B) {
	var cup []replay.Round
	for players := 4; players <= table.MaxSeats; players++ {
		cup = append(cup, replaytest.Rush(b, players))
	}
	eachSize(b, "rounds", []int{5, 50}, func(f *features, size int) {
		file := writeIn(b, b.TempDir(), "evening.topple", replay.EncodeFile(slices.Repeat(cup, size/len(cup))...))
		f.replayCommands(file)
		f.window("open", showing("rounds"), file)
	})
}

func BenchmarkFeaturesOfAList(b *testing.B) {
	saved, tower := replay.EncodeFile(replaytest.Rush(b, 4)), scenes.Default().Encode()
	eachSize(b, "files", []int{100, 1000}, func(f *features, size int) {
		list := func(button, folder, extension string, data []byte) {
			f.time(folder, func(b *testing.B) time.Duration {
				d := newDesktop(b, smallWindow)
				for i := range size {
					writeIn(b, filepath.Join(d.savesDir(), folder), fmt.Sprint(i, extension), data)
				}
				w := d.open()
				defer w.quit()
				return w.timeClick(button, func(w *window) logLine {
					return w.first(func(l logLine) bool { _, scrolls := l.At["Scroll"]; return scrolls })
				})
			})
		}
		list("Replays", "replays", replay.Extension, saved)
		list("Build", "towers", ".json", tower)
	})
}
