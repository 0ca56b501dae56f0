package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const rapierPackage = "@dimforge/rapier2d-deterministic-compat@0.20.0"

// peer is another engine's driver: a program that reads a trial and prints its figures.
type peer struct {
	name    string
	folder  string
	command []string
}

// installPeers builds the drivers in the user's cache folder.
func installPeers() ([]peer, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(cache, "topple-bench")
	if err := os.RemoveAll(filepath.Join(folder, "peers")); err != nil {
		return nil, err
	}
	if err := copyDrivers(filepath.Join(folder, "peers")); err != nil {
		return nil, err
	}
	for _, command := range [][]string{
		{"gcc", "-O2", "-o", "chipmunk", "peers/chipmunk.c", "-lchipmunk", "-ljansson", "-lm"},
		{"npm", "install", "--silent", "--prefer-offline", "--prefix", ".", rapierPackage},
	} {
		if _, err := run(folder, command, nil); err != nil {
			return nil, err
		}
	}
	return []peer{
		{"Chipmunk2D", folder, []string{"./chipmunk"}},
		{"Rapier", folder, []string{"node", "--no-warnings", "peers/rapier.mjs"}},
	}, nil
}

func copyDrivers(to string) error {
	drivers, err := fs.Sub(files, "peers")
	if err != nil {
		return err
	}
	return os.CopyFS(to, drivers)
}

func (p peer) measure(t trial) (figures, error) {
	input, err := json.Marshal(t)
	if err != nil {
		return figures{}, err
	}
	output, err := run(p.folder, p.command, input)
	if err != nil {
		return figures{}, err
	}
	var result figures
	if err := json.Unmarshal(output[max(bytes.LastIndexByte(output, '{'), 0):], &result); err != nil {
		return figures{}, fmt.Errorf("%s printed no figures: %w", p.name, err)
	}
	return result, nil
}

func run(folder string, command []string, input []byte) ([]byte, error) {
	var complaint bytes.Buffer
	process := exec.Command(command[0], command[1:]...)
	process.Dir, process.Stdin, process.Stderr = folder, bytes.NewReader(input), &complaint
	output, err := process.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return output, nil
}
