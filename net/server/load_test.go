package server

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"topple/net/invite"
	"topple/net/wire"
)

const (
	// roleVariable makes the test binary a server under load, so that its CPU and memory are its own.
	roleVariable = "TOPPLE_LOAD_ROLE"

	loadPlayers = 4
	loadWarmUp  = 2 * time.Second
	loadWindow  = 10 * time.Second
)

// BenchmarkLoad plays tables of four on a relay and then on a bare WebSocket loop, in turns. Each player
// throws and checks once a second and pings five times; in "aiming" it also sends ten previews.
//
//	go test ./net/server -run '^$' -bench 'Load/throwing/250$' -benchtime 3x
func BenchmarkLoad(b *testing.B) {
	for _, play := range []string{"throwing", "aiming"} {
		for _, tables := range []int{250, 500, 750} {
			b.Run(fmt.Sprint(play, "/", tables), func(b *testing.B) { compareUnderLoad(b, tables, play == "aiming") })
		}
	}
}

func compareUnderLoad(b *testing.B, tables int, aiming bool) {
	relay, bare := usage{}, usage{}
	for b.Loop() {
		relay.measure(b, "relay", tables, aiming)
		bare.measure(b, "bare", tables, aiming)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(relay[cpuSeconds]/bare[cpuSeconds], "cpu/bare")
	b.ReportMetric(relay[messages]/bare[messages], "msgs/bare")
	b.ReportMetric(relay[cpuSeconds]/relay[seconds], "cores")
	b.ReportMetric(relay[messages]/relay[seconds], "msgs/s")
	b.ReportMetric(relay["topple_sent_bytes_total"]/relay[seconds]/float64(tables), "B/s/table")
	b.ReportMetric(relay[grown]/float64(b.N*tables*loadPlayers)/1024, "KB/conn")
	b.ReportMetric(1000*relay.lateness(0.99), "p99-late-ms")
}

// usage sums the growth of a server's metrics over the windows that were measured.
type usage map[string]float64

const (
	cpuSeconds = "process_cpu_seconds_total"
	resident   = "process_resident_memory_bytes"
	grown      = "resident bytes above idle"
	messages   = "messages that arrived"
	seconds    = "seconds"
)

func (u usage) measure(b *testing.B, role string, tables int, aiming bool) {
	server := startLoaded(b, role)
	defer server.stop()
	idle := server.scrape()
	var crowd crowd
	defer crowd.leave()
	for seated, began := 0, time.Now(); seated < tables; seated++ {
		if time.Since(began) > patience {
			b.Fatalf("this machine is saturated: it seated only %d tables on the %s", seated, role)
		}
		crowd.sit(site{t: b, address: server.address}, aiming)
	}
	time.Sleep(loadWarmUp)
	before, heard, began := server.scrape(), crowd.heard.Load(), time.Now()
	time.Sleep(loadWindow)
	after := server.scrape()
	u[messages] += float64(crowd.heard.Load() - heard)
	u[seconds] += time.Since(began).Seconds()
	u[grown] += after[resident] - idle[resident]
	for name := range after {
		u[name] += after[name] - before[name]
	}
	if lost := crowd.lost.Load(); lost > 0 {
		b.Errorf("the %s dropped %d players", role, lost)
	}
}

// lateness returns the least bound of the histogram within which a share of the turns were sealed.
func (u usage) lateness(share float64) float64 {
	least := math.Inf(1)
	for name, count := range u {
		text, isBucket := strings.CutPrefix(name, `topple_turn_lateness_seconds_bucket{le="`)
		if isBucket && count >= share*u["topple_turn_lateness_seconds_count"] {
			bound, _ := strconv.ParseFloat(strings.TrimSuffix(text, `"}`), 64)
			least = min(least, bound)
		}
	}
	return least
}

// crowd is players who send what the game sends, without running it.
type crowd struct {
	peers       []*peer
	playing     sync.WaitGroup
	heard, lost atomic.Int64
}

func (c *crowd) sit(relay site, aiming bool) {
	code := invite.NewCode()
	for range loadPlayers {
		p := relay.join(opening(code))
		c.peers = append(c.peers, p)
		c.playing.Go(func() { c.play(p, aiming) })
	}
}

func (c *crowd) play(p *peer, aiming bool) {
	const turnsPerSecond = wire.TurnNumber(time.Second / wire.TurnLength)
	_ = p.ws.SetReadDeadline(time.Time{})
	turn, phase, count := p.welcome.Turn.Number, rand.N(turnsPerSecond), wire.Count(0)
	ping, aim := wire.Encode(wire.Ping{Sent: time.Hour, RoundTrip: 40}), wire.Encode(wire.Aim{Body: make([]byte, 10)})
	for buffer := make([]byte, 1); ; {
		_, reader, err := p.ws.NextReader()
		if err != nil {
			c.lost.Add(1)
			return
		}
		c.heard.Add(1)
		if _, _ = reader.Read(buffer); buffer[0] != turnKind {
			continue
		}
		turn++
		if (turn+phase)%turnsPerSecond == 0 {
			count++
			p.throw(0, count, "as long as a throw")
		}
		if (turn+phase)%4 == 1 {
			p.sendBytes(ping)
		}
		if aiming && (turn+phase)%2 == 0 {
			p.sendBytes(aim)
		}
		if turn.End()%wire.StepsPerCheck == 0 {
			p.send(wire.Check{Step: turn.End(), Sum: math.MaxUint64, Attempt: p.welcome.Attempt})
		}
	}
}

func (c *crowd) leave() {
	for _, p := range c.peers {
		p.ws.Close()
	}
	c.playing.Wait()
}

// loaded is a server in a process of its own.
type loaded struct {
	b                *testing.B
	address, metrics string
	stop             func()
}

func startLoaded(b *testing.B, role string) loaded {
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	server := loaded{b: b, stop: func() { in.Close(); _ = cmd.Wait() }}
	if _, err := fmt.Fscan(bufio.NewReader(out), &server.address, &server.metrics); err != nil {
		b.Fatal(err)
	}
	return server
}

func (l loaded) scrape() map[string]float64 {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + l.metrics)
	if err != nil {
		l.b.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return parseMetrics(string(page))
}

// serveLoad is the whole life of a process that startLoaded made. It ends with its standard input.
func serveLoad(role string) {
	tables, _ := net.Listen("tcp", "127.0.0.1:0")
	metrics, _ := net.Listen("tcp", "127.0.0.1:0")
	page := promhttp.Handler()
	if role == "bare" {
		go func() { _ = http.Serve(tables, &bareLoop{tables: map[string]*bareTable{}}) }()
	} else {
		const plenty = 1 << 20
		page = Start(tables, Config{Limits: Limits{plenty, plenty, plenty, plenty, plenty}}).report.page()
	}
	go func() { _ = http.Serve(metrics, page) }()
	fmt.Println(tables.Addr(), metrics.Addr())
	_, _ = io.Copy(io.Discard, os.Stdin)
}

var (
	turnKind  = wire.Encode(wire.Turn{})[0]
	pingKind  = wire.Encode(wire.Ping{})[0]
	checkKind = wire.Encode(wire.Check{})[0]
)

// bareLoop is the least that gorilla/websocket can do to move the same messages: a ticker for each table
// writes fixed bytes straight to its sockets. It has no queue, deadline, limit, decoding or record.
type bareLoop struct {
	mu     sync.Mutex
	tables map[string]*bareTable
}

type bareTable struct {
	mu    sync.Mutex
	conns []*websocket.Conn
}

func (l *bareLoop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	l.mu.Lock()
	t := l.tables[r.URL.Path]
	if t == nil || len(t.conns) == loadPlayers {
		t = new(bareTable)
		l.tables[r.URL.Path] = t
		go t.tick()
	}
	var roster wire.Roster
	roster.BeginEpoch(0, 0)
	t.mu.Lock()
	_ = ws.WriteMessage(websocket.BinaryMessage, wire.Encode(wire.Welcome{Roster: roster}))
	t.conns = append(t.conns, ws)
	t.mu.Unlock()
	l.mu.Unlock()
	t.answer(ws)
}

func (t *bareTable) tick() {
	turn, quality := wire.Encode(wire.Turn{Number: 1000}), wire.Encode(wire.Quality{})
	ticks := 0
	for range time.Tick(wire.TurnLength) {
		t.write(turn, func(*websocket.Conn) bool { return true })
		if ticks++; ticks%40 == 0 {
			t.write(quality, func(*websocket.Conn) bool { return true })
		}
	}
}

func (t *bareTable) answer(ws *websocket.Conn) {
	for buffer := make([]byte, smallMessage); ; {
		_, reader, err := ws.NextReader()
		if err != nil {
			return
		}
		switch n, _ := reader.Read(buffer); buffer[0] {
		case pingKind, checkKind:
			t.write(buffer[:n], func(to *websocket.Conn) bool { return to == ws })
		case aimKind:
			t.write(buffer[:n], func(to *websocket.Conn) bool { return to != ws })
		}
	}
}

func (t *bareTable) write(message []byte, to func(*websocket.Conn) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, ws := range t.conns {
		if to(ws) {
			_ = ws.WriteMessage(websocket.BinaryMessage, message)
		}
	}
}
