package commands

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/alecthomas/kong"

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

func (c *relayCommand) Run(env *environment) error {
	config, err := c.config(slog.New(slog.NewTextHandler(env.stderr, nil)))
	if err != nil {
		return err
	}
	listener, err := server.Listen(c.Listen)
	if err != nil {
		return err
	}
	relay := server.Start(listener, config)
	defer relay.Stop()
	ready := fmt.Sprintln("relay listening on", listener.Addr())
	if c.Metrics != "" {
		page, err := server.Listen(c.Metrics)
		if err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		relay.ServeMetrics(page)
		ready += fmt.Sprintf("metrics at http://%s/metrics\n", page.Addr())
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
	if config.TrustedProxies, err = server.ParseProxies(c.TrustedProxy); err != nil {
		return config, fmt.Errorf("--trusted-proxy: %w", err)
	}
	if c.TLSCert != "" || c.TLSKey != "" {
		config.TLS, err = server.LoadTLS(c.TLSCert, c.TLSKey, log)
	}
	return config, err
}
