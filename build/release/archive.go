package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"image/png"
	"io/fs"
	"os"
	"testing/fstest"
	"time"

	"topple/assets"
)

// tree is the contents of a package, by path.
type tree fstest.MapFS

func (t tree) file(path string, data []byte) {
	t[path] = &fstest.MapFile{Data: data, Mode: 0o644}
}

func (t tree) program(path string, data []byte) {
	t[path] = &fstest.MapFile{Data: data, Mode: 0o755}
}

// files dates everything, and spells out the folders, which would otherwise come out read-only.
func (t tree) files() fs.FS {
	all, now := fstest.MapFS{}, time.Now()
	_ = fs.WalkDir(fstest.MapFS(t), ".", func(path string, entry fs.DirEntry, _ error) error { // memory cannot fail
		all[path] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
		if !entry.IsDir() {
			all[path].Data, all[path].Mode = t[path].Data, t[path].Mode
		}
		return nil
	})
	return all
}

func (t tree) writeZip(path string) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	return errors.Join(archive.AddFS(t.files()), archive.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}

func (t tree) writeTarball(path string) error {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(t.files()), archive.Close(), compressor.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
}

func iconPNG(side int) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, assets.AppIcon(side)) // fails only for an empty image
	return encoded.Bytes()
}
