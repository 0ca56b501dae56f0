package server

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/time/rate"

	"topple/net/wire"
)

// Strangers decide how often there is something to log, so lines are bounded. Metrics count everything.
const (
	logLinesPerSecond = 5
	logLineBurst      = 200
)

// reasons name refusals in logs and metrics.
var reasons = map[wire.Reason]string{
	wire.UpdateGame:         "old_game",
	wire.UpdateRelay:        "old_relay",
	wire.UpdateOthers:       "old_table",
	wire.NoTable:            "no_table",
	wire.TableFull:          "table_full",
	wire.TableLocked:        "table_locked",
	wire.YouWereKicked:      "kicked",
	wire.Disagrees:          "disagrees",
	wire.Malformed:          "malformed",
	wire.TooFast:            "too_fast",
	wire.TooLarge:           "too_large",
	wire.TooSlow:            "too_slow",
	wire.RelayFull:          "relay_full",
	wire.TooManyConnections: "too_many_connections",
	wire.TooManyWrongCodes:  "too_many_wrong_codes",
	wire.TooManyTables:      "too_many_tables",
}

// report is all that the relay tells its owner. A table goes by its number in order of opening.
type report struct {
	log      *slog.Logger
	logLines *rate.Limiter
	registry *prometheus.Registry

	tables   prometheus.Gauge
	members  prometheus.Gauge
	received prometheus.Counter
	sent     prometheus.Counter
	bytes    prometheus.Counter
	refusals *prometheus.CounterVec
	drops    *prometheus.CounterVec
	lateness prometheus.Histogram
}

func newReport(log *slog.Logger, lines *atomic.Int64) *report {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string) prometheus.GaugeOpts {
		return prometheus.GaugeOpts{Namespace: "topple", Name: name, Help: help}
	}
	counter := func(name, help string) prometheus.CounterOpts { return prometheus.CounterOpts(gauge(name, help)) }
	add.NewGaugeFunc(gauge("connections", "Open sockets."), func() float64 { return float64(lines.Load()) })
	return &report{
		log:      log,
		logLines: rate.NewLimiter(logLinesPerSecond, logLineBurst),
		registry: registry,
		tables:   add.NewGauge(gauge("tables", "Open tables.")),
		members:  add.NewGauge(gauge("members", "Connections that are at a table.")),
		received: add.NewCounter(counter("received_messages_total", "Messages from members.")),
		sent:     add.NewCounter(counter("sent_messages_total", "Messages to members.")),
		bytes:    add.NewCounter(counter("sent_bytes_total", "Payload of the messages to members.")),
		refusals: add.NewCounterVec(counter("refusals_total", "Connections turned away with a reason."), []string{"reason"}),
		drops:    add.NewCounterVec(counter("drops_total", "Connections cut for falling behind."), []string{"reason"}),
		lateness: add.NewHistogram(prometheus.HistogramOpts{
			Namespace: "topple", Name: "turn_lateness_seconds", Help: "How late turns are sealed.",
			Buckets: []float64{.0005, .001, .002, .003, .005, .0075, .01, .02, .05, .1, 1},
		}),
	}
}

// ServeMetrics serves Prometheus metrics at /metrics on listener, until the relay ends.
func (s *Server) ServeMetrics(listener net.Listener) {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.report.page())
	metrics := &http.Server{Handler: mux, ReadTimeout: handshakeTimeout, WriteTimeout: handshakeTimeout}
	context.AfterFunc(s.stopping, func() { metrics.Close() })
	s.running.Go(func() { _ = metrics.Serve(listener) }) // tables can go on without their metrics
}

func (r *report) page() http.Handler { return promhttp.HandlerFor(r.registry, promhttp.HandlerOpts{}) }

func (r *report) note(message string, h *home, details ...any) {
	if !r.logLines.Allow() {
		return
	}
	if h != nil {
		details = append(details, "from", h.network)
	}
	r.log.Info(message, details...)
}

func (r *report) opened(room *room) {
	r.tables.Inc()
	r.note("table opened", room.opener, "table", room.number)
}

func (r *report) closed(room *room, age time.Duration) {
	r.tables.Dec()
	r.note("table closed", nil, "table", room.number, "after", age.Round(time.Second))
}

func (r *report) refused(h *home, refusal wire.Refusal) {
	reason := cmp.Or(reasons[refusal.Reason], "other")
	r.refusals.WithLabelValues(reason).Inc()
	r.note("refused", h, "reason", reason)
}

func (r *report) dropped(h *home, reason string) {
	r.drops.WithLabelValues(reason).Inc()
	r.note("dropped", h, "reason", reason)
}
