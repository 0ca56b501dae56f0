package server

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func certificateFor(t *testing.T, name string) []byte {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, keyErr := x509.MarshalPKCS8PrivateKey(key)
	if err != nil || keyErr != nil {
		t.Fatal(err, keyErr)
	}
	return slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
}

func TestRenewedCertificateIsPickedUpAndAHalfWrittenOneIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "relay.pem")
		write := func(data []byte) {
			if err := os.WriteFile(file, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		write(certificateFor(t, "old"))
		config, err := LoadTLS(file, file, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		renewed := certificateFor(t, "new")
		for _, step := range []struct {
			file []byte
			want string
		}{
			{renewed[:100], "old"},
			{renewed, "new"},
			{bytes.ReplaceAll(certificateFor(t, "from Windows"), []byte("\n"), []byte("\r\n")), "from Windows"},
			{append([]byte("\ufeff"), certificateFor(t, "from Notepad")...), "from Notepad"},
		} {
			write(step.file)
			time.Sleep(rereadEvery)
			if got, _ := config.GetCertificate(nil); got.Leaf.Subject.CommonName != step.want {
				t.Errorf("serving %q, want %q", got.Leaf.Subject.CommonName, step.want)
			}
		}
	})
}
