package server

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// rereadEvery is how soon a renewed certificate is in use.
const rereadEvery = time.Minute

// LoadTLS returns a configuration that serves the certificate in two PEM files. It reads them again
// from time to time, so that a renewal needs no restart; while they are unreadable it keeps the last.
func LoadTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	var current atomic.Pointer[tls.Certificate]
	load := func() error {
		certificate, err := readKeyPair(certFile, keyFile)
		if err != nil {
			return fmt.Errorf("cannot use the certificate %s with the key %s: %w", certFile, keyFile, err)
		}
		current.Store(&certificate)
		return nil
	}
	if err := load(); err != nil {
		return nil, err
	}
	reread := rate.Sometimes{Interval: rereadEvery}
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		reread.Do(func() {
			if err := load(); err != nil {
				log.Warn("keeping the old certificate", "error", err)
			}
		})
		return current.Load(), nil
	}}, nil
}

// readKeyPair passes over a byte-order mark, which would hide a file's first PEM block.
func readKeyPair(certFile, keyFile string) (tls.Certificate, error) {
	chain, chainErr := os.ReadFile(certFile)
	key, keyErr := os.ReadFile(keyFile)
	if err := cmp.Or(chainErr, keyErr); err != nil {
		return tls.Certificate{}, err
	}
	mark := []byte("\ufeff")
	return tls.X509KeyPair(bytes.TrimPrefix(chain, mark), bytes.TrimPrefix(key, mark))
}
