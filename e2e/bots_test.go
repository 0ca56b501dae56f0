package e2e

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"topple/net/invite"
)

// patience bounds a wait that only a failure uses up.
const patience = 40 * time.Second

var timing = flag.Bool("timing", false, "hold speeds and delays to their targets, which needs a quiet machine")

// wantAtLeast logs a figure that depends on the machine. It must reach its target under -timing, and
// otherwise a floor that a busy machine reaches and a stalled table does not.
func wantAtLeast(t testing.TB, what string, got, target, floor float64) {
	t.Helper()
	t.Logf("%s: %.4g (target %g)", what, got, target)
	if got < floor || *timing && got < target {
		t.Errorf("%s is too low", what)
	}
}

// wantWithin logs a delay. It must be within its target under -timing, and otherwise within three times that.
func wantWithin(t testing.TB, what string, got, target time.Duration) {
	t.Helper()
	t.Logf("%s: %v (target %v)", what, got.Round(time.Millisecond), target)
	if got > 3*target || *timing && got > target {
		t.Errorf("%s took too long", what)
	}
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatalf("%v has ended: %v\n%s", p.cmd.Args, err, &p.stderr)
	}
}

// wantFailure requires an end with one line on standard error that names the cause.
func (p *process) wantFailure(cause string) {
	p.t.Helper()
	err := p.wait(patience)
	if text := p.stderr.String(); err == nil || !strings.Contains(text, cause) || strings.Count(text, "\n") != 1 {
		p.t.Errorf("%v ended with %v and printed %q, want one line with %q", p.cmd.Args[1:], err, text, cause)
	}
}

type relayProcess struct {
	*process
	address, metrics string
}

func startRelay(t testing.TB, flags ...string) *relayProcess {
	t.Helper()
	return startRelayAt(t, "127.0.0.1:0", flags...)
}

func startRelayAt(t testing.TB, address string, flags ...string) *relayProcess {
	t.Helper()
	r := &relayProcess{process: start(t, nil, topple, append([]string{"relay", "--listen", address, "--metrics=127.0.0.1:0"}, flags...)...)}
	r.address = r.lastWordOfFirstLine()
	words := strings.Fields(r.stdout.String())
	r.metrics = words[len(words)-1]
	return r
}

func (r *relayProcess) newInvite() invite.Invite { return newInviteAt(r.address) }

func newInviteAt(address string) invite.Invite {
	return invite.Invite{Addresses: []string{address}, Code: invite.NewCode()}
}

// metric returns the value of one series, or 0 if it has none yet.
func (r *relayProcess) metric(name string) float64 {
	r.t.Helper()
	_, page := fetch(r.metrics)
	_, rest, found := strings.Cut(page, "\n"+name+" ")
	if !found {
		return 0
	}
	text, _, _ := strings.Cut(rest, "\n")
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

func (r *relayProcess) awaitMembers(count int) {
	r.t.Helper()
	eventually(r.t, patience, strconv.Itoa(count)+" members", func() bool { return r.metric("topple_members") == float64(count) })
}

// fetch returns a page's status and text, or 0 if nothing answers.
func fetch(url string) (status int, text string) {
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(url)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(page)
}

type bot struct{ *process }

type botReport struct {
	Seat             int         `json:"seat"`
	JoinMillis       float64     `json:"join_ms"`
	Speed            float64     `json:"speed"`
	ThrowsMade       int         `json:"throws_made"`
	ThrowsApplied    int         `json:"throws_applied"`
	ThrowsLate       int         `json:"throws_late"`
	OwnThrowStepsMax int         `json:"own_throw_steps_max"`
	Rollbacks        int         `json:"rollbacks"`
	Repairs          int         `json:"repairs"`
	Reconnects       int         `json:"reconnects"`
	Checks           map[int]any `json:"checks"`
}

// startBot starts a bot that plays until finish, unless a flag gives it --seconds.
func startBot(t testing.TB, to invite.Invite, flags ...string) *bot {
	t.Helper()
	return &bot{start(t, newHome(t), topple, append([]string{"bot", to.String(), "--json", "--seconds=300"}, flags...)...)}
}

func (b *bot) report() (report botReport) {
	b.t.Helper()
	if err := b.wait(patience); err != nil {
		b.t.Fatalf("%v: %v", b.cmd.Args[1:], err)
	}
	if err := json.Unmarshal([]byte(b.stdout.String()), &report); err != nil {
		b.t.Fatalf("%s: %v", &b.stdout, err)
	}
	return report
}

func reportsOf(bots []*bot) (reports []botReport) {
	for _, b := range bots {
		reports = append(reports, b.report())
	}
	return reports
}

// finish interrupts the bots, which see their last throws applied and then report.
func finish(bots ...*bot) []botReport {
	for _, b := range bots {
		b.signal(os.Interrupt)
	}
	return reportsOf(bots)
}

// wantChecksAgree requires that every bot shares checks with the first, all equal, with no repair.
func wantChecksAgree(t testing.TB, reports ...botReport) {
	t.Helper()
	for i, report := range reports {
		shared := 0
		for step, sum := range report.Checks {
			if first, both := reports[0].Checks[step]; both && first != sum {
				t.Errorf("at step %d, bot %d has the check %v and bot 0 has %v", step, i, sum, first)
			} else if both {
				shared++
			}
		}
		if shared == 0 || report.Repairs > 0 {
			t.Errorf("bot %d shares %d checks with bot 0, after %d repairs", i, shared, report.Repairs)
		}
	}
}

func wantEachThrowOnce(t testing.TB, reports ...botReport) {
	t.Helper()
	for i, report := range reports {
		if report.ThrowsMade == 0 || report.ThrowsApplied != report.ThrowsMade {
			t.Errorf("bot %d made %d throws, and %d were applied", i, report.ThrowsMade, report.ThrowsApplied)
		}
	}
}

// wantFullSpeed is for players who should not have noticed someone else's trouble.
func wantFullSpeed(t testing.TB, reports ...botReport) {
	t.Helper()
	least := 1.0
	for _, report := range reports {
		least = min(least, report.Speed)
	}
	wantAtLeast(t, "the slowest player's speed", least, 0.99, 0.7)
}
