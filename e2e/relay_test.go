package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeCertificate writes the standard library's self-signed certificate for 127.0.0.1, and its key.
func writeCertificate(t *testing.T) (certFile, keyFile string) {
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	write := func(kind string, der []byte) string {
		file := filepath.Join(t.TempDir(), "file.pem")
		if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	return write("CERTIFICATE", source.Certificate().Raw), write("PRIVATE KEY", key)
}

func TestPlayersUseWSSOnlyWithACertificateThatTheyTrust(t *testing.T) {
	t.Parallel()
	certFile, keyFile := writeCertificate(t)
	relay := startRelay(t, "--tls-cert", certFile, "--tls-key", keyFile)
	to := relay.newInvite()
	startBot(t, to, "--open").wantFailure("tls=1")
	to.TLS = true
	startBot(t, to, "--open").wantFailure("certificate")

	trusting := &bot{start(t, append(newHome(t), "SSL_CERT_FILE="+certFile), topple, "bot", to.String(), "--open", "--json", "--seconds=3.5")}
	wantEachThrowOnce(t, trusting.report())
	if log := relay.stderr.String(); !strings.Contains(log, "table opened") || strings.Contains(log, string(to.Code)) {
		t.Errorf("the log must show the table and not its code:\n%s", log)
	}
}

func TestRelayServesHealthButNoMetricsOnItsPublicAddress(t *testing.T) {
	relay := start(t, nil, topple, "relay", "--listen=127.0.0.1:0")
	address := relay.lastWordOfFirstLine()
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/metrics": http.StatusNotFound} {
		if status, _ := fetch("http://" + address + path); status != want {
			t.Errorf("%s has status %d, want %d", path, status, want)
		}
	}
}

func TestRelayNamesABadFlag(t *testing.T) {
	taken := startRelay(t).address
	for flags, cause := range map[string]string{
		"--listen=" + taken:                "address already in use",
		"--listen=nowhere":                 "give HOST:PORT",
		"--metrics=" + taken:               "--metrics",
		"--tls-cert=a.pem":                 "--tls-key",
		"--tls-cert=a.pem --tls-key=b.pem": "a.pem",
		"--trusted-proxy=proxy.example":    "neither an IP address nor a network",
		"--max-connections-per-address=0":  "below 1",
	} {
		start(t, nil, topple, append([]string{"relay", "--listen=127.0.0.1:0"}, strings.Fields(flags)...)...).wantFailure(cause)
	}
}
