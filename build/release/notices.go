package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-.].*)?$`)
	// fontNotices are where two modules give the terms of the fonts that they hold.
	fontNotices = map[string]string{"golang.org/x/image": "font/gofont/ttfs/README", "github.com/hajimehoshi/bitmapfont/v4": "README.md"}
	// openFontLicence covers several of the bitmap font's sources, whose module only names it.
	//go:embed OFL-1.1.txt
	openFontLicence string
)

// gatherNotices collects the licence of Go, and of every module that is in the game on any system.
func (r *release) gatherNotices() error {
	var modules []string
	for _, system := range []string{"linux", "windows", "darwin"} {
		list, err := goTool(target(system, "amd64"), "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}", "topple")
		if err != nil {
			return err
		}
		modules = append(modules, strings.FieldsFunc(list, func(r rune) bool { return r == '\n' })...)
	}
	slices.Sort(modules)
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	goLicence, err := os.ReadFile(root + "/LICENSE")
	if err != nil {
		return err
	}
	r.notices = []byte("Topple is built with the following software and fonts, under these terms.\n")
	r.addNotice("Go", goLicence)
	for _, module := range slices.Compact(modules) {
		fields := strings.SplitN(module, " ", 3)
		if err := r.addModule(fields[0], fields[1], os.DirFS(fields[2])); err != nil {
			return err
		}
	}
	r.addNotice("The fonts above that are marked OFL-1.1", []byte(openFontLicence))
	return nil
}

func (r *release) addModule(name, version string, files fs.FS) error {
	before := len(r.notices)
	err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "examples" || entry.Name() == "testdata"):
			return fs.SkipDir
		case !entry.IsDir() && licenceFile.MatchString(entry.Name()) && path.Ext(file) != ".go" || file == fontNotices[name]:
			text, err := fs.ReadFile(files, file)
			r.addNotice(name+" "+version+", "+file, text)
			return err
		}
		return nil
	})
	if err == nil && len(r.notices) == before {
		return fmt.Errorf("%s has no licence file, so it cannot be shipped", name)
	}
	return err
}

func (r *release) addNotice(title string, text []byte) {
	r.notices = fmt.Appendf(r.notices, "\n%s\n%s\n\n%s\n", title, strings.Repeat("=", len(title)), text)
}
