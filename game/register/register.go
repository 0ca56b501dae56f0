// Package register ties the game to the desktop: it has topple:// links and .topple files open this
// program, receives them where they do not come as arguments, and shows a folder.
//
// It changes only the present user's own settings, needs no privileges, and Release undoes Claim.
package register

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Scheme is that of every link.
const Scheme = "topple"

// Claim has links and replay files open the program that is running.
func Claim(ctx context.Context) error {
	return explain("links and files could not be claimed", withProgram(ctx, claimIfLasting))
}

// goRunFolder matches where `go run` builds a program, and where it caches one.
var goRunFolder = regexp.MustCompile(`/go-build(\d+/b\d+/exe|/[0-9a-f]{2}/[0-9a-f]+-d)$`)

// claimIfLasting refuses a program that will soon be gone, which would leave links opening nothing.
func claimIfLasting(ctx context.Context, program string) error {
	switch folder := filepath.ToSlash(filepath.Dir(program)); {
	case goRunFolder.MatchString(folder):
		return errors.New("go run does not keep the program that it builds; use go install . and run that copy")
	case strings.Contains(folder, "/AppTranslocation/"):
		return errors.New("macOS is running a passing copy of the download; move Topple.app to Applications and open it there")
	}
	return claim(ctx, program)
}

// Release undoes Claim, and does nothing if there was none.
func Release(ctx context.Context) error {
	return explain("links and files could not be given up", withProgram(ctx, release))
}

// Claimed reports whether links open the program that is running.
func Claimed() bool {
	program, err := programPath()
	return err == nil && claimed(program)
}

func withProgram(ctx context.Context, change func(ctx context.Context, program string) error) error {
	program, err := programPath()
	if err != nil {
		return err
	}
	return change(ctx, program)
}

func programPath() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(program)
}

func explain(what string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

func run(ctx context.Context, program string, args ...string) error {
	if output, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", filepath.Base(program), err), errorOf(output))
	}
	return nil
}

func errorOf(output []byte) error {
	if text := strings.TrimSpace(string(output)); text != "" {
		return errors.New(text)
	}
	return nil
}

// ShowFolder opens a folder in the desktop's file manager, and makes it first if need be.
func ShowFolder(dir string) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	cmd := exec.Command(fileManager, dir)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("%s could not be shown: %w", dir, err)
	}
	// The file manager may outlive the game, so nothing waits for this.
	go func() { _ = cmd.Wait() }()
	return nil
}

// PathOf returns the path in a file:// address, as which a desktop may pass a file. Any other argument
// it returns as it is.
func PathOf(argument string) string {
	if address, err := url.Parse(argument); err == nil && address.Scheme == "file" && address.Path != "" {
		return filepath.FromSlash(address.Path)
	}
	return argument
}
