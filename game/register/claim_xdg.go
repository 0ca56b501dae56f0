//go:build !darwin && !windows

package register

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"topple/assets"
)

const (
	fileManager = "xdg-open"
	entryName   = "topple.desktop"
	iconSide    = 256
)

// places are the user's own files that a claim is made of.
type places struct {
	entry, mimePackage, icon string
	shortcut                 string // stands in for a program whose path xdg-open cannot read
	defaults                 string // shared with every other program
}

func findPlaces() (places, error) {
	data, errData := xdgDir("XDG_DATA_HOME", ".local/share")
	config, errConfig := xdgDir("XDG_CONFIG_HOME", ".config")
	return places{
		entry:       filepath.Join(data, "applications", entryName),
		mimePackage: filepath.Join(data, "mime/packages/topple.xml"),
		icon:        filepath.Join(data, "icons/hicolor/256x256/apps/topple.png"),
		shortcut:    filepath.Join(data, "applications", "topple.run"),
		defaults:    filepath.Join(config, "mimeapps.list"),
	}, errors.Join(errData, errConfig)
}

// xdgDir ignores a relative path, as the XDG Base Directory Specification says to.
func xdgDir(variable, inHome string) (string, error) {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, inHome), err
}

// command returns the path by which the desktop is to run a program.
func (p places) command(program string) string {
	if execWord(program) != program && execWord(p.shortcut) == p.shortcut {
		return p.shortcut
	}
	return program
}

func claim(ctx context.Context, program string) error {
	p, err := findPlaces()
	var icon bytes.Buffer
	if err := errors.Join(err, png.Encode(&icon, assets.AppIcon(iconSide))); err != nil {
		return err
	}
	if err := errors.Join(write(p.entry, DesktopEntry(p.command(program))), write(p.mimePackage, MIMEPackage), write(p.icon, icon.String()), remove(p.shortcut)); err != nil {
		return err
	}
	if p.command(program) == p.shortcut {
		if err := os.Symlink(program, p.shortcut); err != nil {
			return err
		}
	}
	return errors.Join(p.editDefaults(withClaim), p.refresh(ctx))
}

func release(ctx context.Context, _ string) error {
	p, err := findPlaces()
	if err != nil {
		return err
	}
	_, errEntry := os.Lstat(p.entry)
	err = errors.Join(p.editDefaults(withoutClaim), remove(p.entry), remove(p.mimePackage), remove(p.icon), remove(p.shortcut))
	if errEntry != nil { // there was no claim, so no cache knows of one
		return err
	}
	return errors.Join(err, p.refresh(ctx))
}

func claimed(program string) bool {
	p, err := findPlaces()
	entry, _ := os.ReadFile(p.entry) // a file that cannot be read claims nothing
	defaults, _ := os.ReadFile(p.defaults)
	target, _ := filepath.EvalSymlinks(p.command(program))
	return err == nil && target == program && string(entry) == DesktopEntry(p.command(program)) && withClaim(string(defaults)) == string(defaults)
}

func (p places) editDefaults(edit func(string) string) error {
	path := p.defaults
	if target, err := filepath.EvalSymlinks(path); err == nil { // people keep this file in a folder of their own
		path = target
	}
	was, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	switch now := edit(string(was)); {
	case now == string(was):
		return nil
	case strings.TrimSpace(now) == "" && path == p.defaults:
		return remove(path)
	default:
		return write(path, now)
	}
}

// refresh rebuilds the user's caches of types and programs, on a desktop that has such caches.
func (p places) refresh(ctx context.Context) (err error) {
	for tool, dir := range map[string]string{
		"update-mime-database":    filepath.Dir(filepath.Dir(p.mimePackage)),
		"update-desktop-database": filepath.Dir(p.entry),
	} {
		if _, missing := exec.LookPath(tool); missing == nil {
			err = errors.Join(err, run(ctx, tool, dir))
		}
	}
	return err
}

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(content))
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
