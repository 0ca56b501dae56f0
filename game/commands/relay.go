package commands

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"topple/game/hosting"
	"topple/net/invite"
	"topple/net/server"
)

type relayCommand struct {
	Listen       string   `default:":${port}" placeholder:"ADDR" help:"Where to serve tables: HOST:PORT or a port (${default})."`
	TLSCert      string   `name:"tls-cert" and:"tls" placeholder:"FILE" help:"Serve wss with this PEM certificate chain."`
	TLSKey       string   `name:"tls-key" and:"tls" placeholder:"FILE" help:"The certificate's private key."`
	TrustedProxy []string `placeholder:"ADDR" help:"Believe X-Forwarded-For from these IP addresses or networks."`
	Metrics      string   `placeholder:"ADDR" help:"Serve Prometheus metrics at /metrics on this address."`

	Limits relayLimits `embed:"" prefix:"max-" group:"Limits"`
}

// relayLimits is server.Limits as flags.
type relayLimits struct {
	Tables                int `default:"${tables}" help:"Open tables."`
	Connections           int `default:"${connections}" help:"Open sockets."`
	TablesPerAddress      int `default:"${tablesPerAddress}" help:"Open tables that one address opened."`
	ConnectionsPerAddress int `default:"${connectionsPerAddress}" help:"Open sockets of one address, and its new ones in a second."`
	WrongCodesPerMinute   int `default:"${wrongCodes}" help:"Different wrong or new codes from one address."`
}

var relayDefaults = kong.Vars{
	"port":                  fmt.Sprint(invite.DefaultPort),
	"tables":                fmt.Sprint(server.DefaultLimits.Tables),
	"connections":           fmt.Sprint(server.DefaultLimits.Connections),
	"tablesPerAddress":      fmt.Sprint(server.DefaultLimits.TablesPerAddress),
	"connectionsPerAddress": fmt.Sprint(server.DefaultLimits.ConnectionsPerAddress),
	"wrongCodes":            fmt.Sprint(server.DefaultLimits.WrongCodesPerMinute),
}

// metricsTimeout bounds one request for the metrics.
const metricsTimeout = 10 * time.Second

func (c *relayCommand) Run(env *environment) error {
	config, err := c.config(slog.New(slog.NewTextHandler(env.stderr, nil)))
	if err != nil {
		return err
	}
	listener, err := hosting.Listen(c.Listen)
	if err != nil {
		return err
	}
	relay := server.Start(listener, config)
	defer relay.Stop()
	ready := fmt.Sprintln("relay listening on", listener.Addr())
	if c.Metrics != "" {
		address, stop, err := serveMetrics(c.Metrics, relay)
		if err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		defer stop()
		ready += fmt.Sprintf("metrics at http://%s/metrics\n", address)
	}
	fmt.Fprint(env.stdout, ready)
	if err := relay.Wait(env.ctx); err != nil {
		return err
	}
	config.Log.Info("stopping; players will reconnect")
	return nil
}

func (c *relayCommand) config(log *slog.Logger) (config server.Config, err error) {
	l := c.Limits
	if min(l.Tables, l.Connections, l.TablesPerAddress, l.ConnectionsPerAddress, l.WrongCodesPerMinute) < 1 {
		return config, errors.New("a --max- limit is below 1, which would let nobody in; give a larger number")
	}
	config = server.Config{Limits: server.Limits(l), Log: log}
	for _, text := range c.TrustedProxy {
		network, err := parseNetwork(strings.TrimSpace(text))
		if err != nil {
			return config, fmt.Errorf("--trusted-proxy: %q is neither an IP address nor a network such as 10.0.0.0/24", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, network)
	}
	if c.TLSCert != "" || c.TLSKey != "" {
		config.TLS, err = server.LoadTLS(c.TLSCert, c.TLSKey, log)
	}
	return config, err
}

func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap().Prefix(address.Unmap().BitLen())
	}
	return netip.ParsePrefix(text)
}

func serveMetrics(address string, relay *server.Server) (bound net.Addr, stop func(), err error) {
	listener, err := hosting.Listen(address)
	if err != nil {
		return nil, nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", relay.Metrics())
	metrics := &http.Server{Handler: mux, ReadTimeout: metricsTimeout, WriteTimeout: metricsTimeout}
	var serving sync.WaitGroup
	serving.Go(func() { _ = metrics.Serve(listener) }) // tables go on without their metrics
	return listener.Addr(), func() {
		metrics.Close()
		serving.Wait()
	}, nil
}
