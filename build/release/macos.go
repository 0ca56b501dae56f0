package main

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/pkg/codesign"
	"github.com/blacktop/go-macho/pkg/codesign/types"

	"topple/game/commands"
)

const (
	bundleID = "game.topple.Topple"
	contents = "Topple.app/Contents/"
)

var (
	//go:embed Info.plist
	infoTemplate string
	//go:embed CodeResources.plist
	sealTemplate string
)

// macOS makes one bundle for both architectures, signed ad hoc as a whole: the program's signature holds
// the hashes of Info.plist and of the seal, and the seal those of the resources. macOS calls a downloaded
// bundle damaged if any part is left out.
func (r *release) macOS() error {
	resources := map[string][]byte{"Resources/Topple.icns": icns(), "Resources/" + noticesName: r.notices}
	info := fill(infoTemplate, map[string]string{"ID": bundleID, "Release": commands.Release})
	seal := sealOf(resources)
	program, err := r.universalProgram(info, seal)
	if err != nil {
		return err
	}
	files := tree{}
	files.program(contents+"MacOS/topple", program)
	files.file(contents+"Info.plist", info)
	files.file(contents+"_CodeSignature/CodeResources", seal)
	for path, data := range resources {
		files.file(contents+path, data)
	}
	return files.writeZip(r.add("macos_universal", ".zip"))
}

func (r *release) universalProgram(info, seal []byte) ([]byte, error) {
	var parts []string
	for _, arch := range []string{"amd64", "arm64"} {
		program, err := r.compile("darwin", arch)
		if err != nil {
			return nil, err
		}
		parts = append(parts, filepath.Join(r.scratch, "signed-"+arch))
		if err := sign(program, info, seal, parts[len(parts)-1]); err != nil {
			return nil, err
		}
	}
	path := filepath.Join(r.scratch, "universal")
	universal, err := macho.CreateFat(path, parts...)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	return program, errors.Join(err, universal.Close())
}

func sign(program, info, seal []byte, to string) error {
	file, err := macho.NewFile(bytes.NewReader(program))
	if err != nil {
		return err
	}
	sealHash := sha256.Sum256(seal)
	if err := file.CodeSign(&codesign.Config{ID: bundleID, Flags: types.ADHOC, InfoPlist: info, ResourceDirSlotHash: sealHash[:]}); err != nil {
		return err
	}
	var saved bytes.Buffer
	if err := file.SaveBuffer(&saved); err != nil {
		return err
	}
	// The library saves segments end to end, but Go's linker pads between them. Signing changes only the
	// first and the last, so all between comes from the program as it was.
	first, last := file.Segment("__TEXT"), file.Segment("__LINKEDIT")
	signed := slices.Concat(saved.Bytes()[:first.Filesz], program[first.Filesz:last.Offset], saved.Bytes()[uint64(saved.Len())-last.Filesz:])
	return os.WriteFile(to, signed, 0o600)
}

func sealOf(resources map[string][]byte) []byte {
	type entry struct{ Path, SHA1, SHA256 string }
	var entries []entry
	for _, path := range slices.Sorted(maps.Keys(resources)) {
		short, long := sha1.Sum(resources[path]), sha256.Sum256(resources[path])
		entries = append(entries, entry{path, base64.StdEncoding.EncodeToString(short[:]), base64.StdEncoding.EncodeToString(long[:])})
	}
	return fill(sealTemplate, entries)
}

func fill(text string, values any) []byte {
	var filled bytes.Buffer
	if err := template.Must(template.New("").Parse(text)).Execute(&filled, values); err != nil {
		panic(err) // the templates and their values are all in this folder
	}
	return filled.Bytes()
}

// icns returns Apple's icon file: tagged blocks, each with its length, that hold PNGs of 128 px and up.
func icns() []byte {
	block := func(tag string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(tag), uint32(8+len(data))), data...)
	}
	return block("icns", slices.Concat(
		block("ic07", iconPNG(128)), block("ic08", iconPNG(256)), block("ic09", iconPNG(512)), block("ic10", iconPNG(1024))))
}
