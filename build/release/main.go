// Release makes every package of the game, on any system that has Go:
//
//	go run ./build/release [FOLDER]
//
// Run it at the top of the project. FOLDER, by default dist, gets the packages and SHA256SUMS.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"topple/game/commands"
)

const summary = "Throw balls at block towers with up to seven friends"

// release is one run's work.
type release struct {
	out, scratch string
	notices      []byte
	made         []string // names in out
}

func main() {
	log.SetFlags(0)
	out := "dist"
	if len(os.Args) > 2 || len(os.Args) == 2 && strings.HasPrefix(os.Args[1], "-") {
		log.Fatal("usage: go run ./build/release [FOLDER]")
	} else if len(os.Args) == 2 {
		out = os.Args[1]
	}
	if err := makeAll(out); err != nil {
		log.Fatal("release: ", err)
	}
}

func makeAll(out string) error {
	scratch, err := os.MkdirTemp("", "topple-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := &release{out: out, scratch: scratch}
	for _, step := range []func() error{
		func() error { return os.MkdirAll(out, 0o755) },
		r.gatherNotices,
		func() error { return r.linux("amd64") },
		func() error { return r.linux("arm64") },
		r.windows,
		r.macOS,
		r.checksums,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// add notes a package, and returns where it goes.
func (r *release) add(platform, extension string) string {
	name := fmt.Sprintf("topple_%s_%s%s", commands.Release, platform, extension)
	log.Println(name)
	r.made = append(r.made, name)
	return filepath.Join(r.out, name)
}

// checksums writes a list that `sha256sum -c` reads.
func (r *release) checksums() error {
	var list []byte
	for _, name := range r.made {
		data, err := os.ReadFile(filepath.Join(r.out, name))
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), list, 0o644)
}

// compile returns the game for one platform. It needs no C compiler.
func (r *release) compile(system, arch string) ([]byte, error) {
	program := filepath.Join(r.scratch, system+"-"+arch)
	if _, err := goTool(target(system, arch), "build", "-trimpath", "-ldflags=-s -w", "-o", program, "topple"); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func target(system, arch string) []string {
	return []string{"GOOS=" + system, "GOARCH=" + arch, "GOAMD64=v1", "CGO_ENABLED=0"}
}

func goTool(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}
