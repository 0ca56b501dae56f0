package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"topple/game/commands"
	"topple/game/register"
)

// nfpm makes the .deb. It is run by version, which keeps it out of the game's go.mod.
const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

func (r *release) linux(arch string) error {
	program, err := r.compile("linux", arch)
	if err != nil {
		return err
	}
	tarball := tree{}
	tarball.program("topple/topple", program)
	tarball.file("topple/"+noticesName, r.notices)
	if err := tarball.writeTarball(r.add("linux_"+arch, ".tar.gz")); err != nil {
		return err
	}

	root := tree{}
	root.program("usr/bin/topple", program)
	root.file("usr/share/applications/topple.desktop", []byte(register.DesktopEntry("/usr/bin/topple")))
	root.file("usr/share/mime/packages/topple.xml", []byte(register.MIMEPackage))
	root.file("usr/share/doc/topple/"+noticesName, r.notices)
	for _, side := range []int{48, 128, 256} {
		root.file(fmt.Sprintf("usr/share/icons/hicolor/%[1]dx%[1]d/apps/topple.png", side), iconPNG(side))
	}
	return r.writeDeb(root, arch)
}

// writeDeb needs no install scripts: the recommended packages' triggers take in the desktop entry.
func (r *release) writeDeb(root tree, arch string) error {
	folder := filepath.Join(r.scratch, "deb-"+arch)
	if err := os.CopyFS(folder, root.files()); err != nil {
		return err
	}
	var contents []any
	for path, file := range root {
		contents = append(contents, map[string]any{
			"src": filepath.Join(folder, path), "dst": "/" + path, "file_info": map[string]any{"mode": file.Mode},
		})
	}
	config, err := json.Marshal(map[string]any{ // JSON is YAML too
		"name": "topple", "version": commands.Release, "arch": arch, "section": "games", "priority": "optional",
		"maintainer": "The Topple developers", "description": summary, "contents": contents,
		"depends": []string{"libc6", "libx11-6", "libgl1", "libegl1"},
		// Ebiten loads the X extensions if they are there. Copy and paste need one of the clipboard programs.
		"recommends": []string{
			"libxcursor1", "libxi6", "libxinerama1", "libxrandr2", "xclip | xsel | wl-clipboard",
			"desktop-file-utils", "shared-mime-info", "xdg-utils",
		},
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(folder+".yaml", config, 0o644); err != nil {
		return err
	}
	_, err = goTool(nil, "run", nfpm, "package", "--config", folder+".yaml", "--target", r.add(arch, ".deb"))
	return err
}
