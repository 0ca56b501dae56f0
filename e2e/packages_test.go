package e2e

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"topple/game/commands"
)

var dist = flag.String("dist", os.Getenv("TOPPLE_DIST"), "check the packages in this folder, and as root install the .deb for a moment")

func packagePath(t *testing.T, ending string) string {
	t.Helper()
	if *dist == "" {
		lacking(t, "-dist, with the packages that `go run ./build/release` makes")
	}
	return filepath.Join(*dist, "topple_"+commands.Release+"_"+ending)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func outputOf(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func wantWords(t *testing.T, what, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%s lacks %q", what, word)
		}
	}
}

func wantNotices(t *testing.T, files fs.FS, folder string) {
	t.Helper()
	notices := must(fs.ReadFile(files, folder+"/THIRD-PARTY-NOTICES.txt"))(t)
	wantWords(t, "the notices", string(notices), "The Go Authors", "ebiten/v2", "gorilla/websocket", "Bigelow", "SIL OPEN FONT LICENSE")
}

func openZip(t *testing.T, ending string) fs.FS {
	archive := must(zip.OpenReader(packagePath(t, ending)))(t)
	t.Cleanup(func() { archive.Close() })
	return archive
}

func TestPackagesMatchTheirChecksums(t *testing.T) {
	need(t, "sha256sum")
	if out := outputOf(t, filepath.Dir(packagePath(t, "")), "sha256sum", "-c", "SHA256SUMS"); strings.Count(out, ": OK") != 6 {
		t.Error(out)
	}
}

func TestPackagesForLinuxHoldTheGameForTheirProcessor(t *testing.T) {
	need(t, "tar", "dpkg-deb", "desktop-file-validate")
	for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		dir := t.TempDir()
		outputOf(t, dir, "tar", "xf", packagePath(t, "linux_"+arch+".tar.gz"))
		outputOf(t, dir, "dpkg-deb", "-x", packagePath(t, arch+".deb"), ".")
		outputOf(t, dir, "desktop-file-validate", "usr/share/applications/topple.desktop")
		wantWords(t, "the .deb's fields", outputOf(t, dir, "dpkg-deb", "-f", packagePath(t, arch+".deb")), "Architecture: "+arch, "libx11-6")
		wantNotices(t, os.DirFS(dir), "topple")
		wantNotices(t, os.DirFS(dir), "usr/share/doc/topple")
		for _, name := range []string{"topple/topple", "usr/bin/topple"} {
			path := filepath.Join(dir, name)
			program := must(elf.NewFile(bytes.NewReader(must(os.ReadFile(path))(t))))(t)
			if mode := must(os.Stat(path))(t).Mode(); program.Machine != machine || mode&0o555 != 0o555 {
				t.Errorf("%s for %s is for %v, with mode %v", name, arch, program.Machine, mode)
			}
		}
	}
}

func TestPackageForWindowsIsAConsoleProgramWithIconAndVersion(t *testing.T) {
	files := openZip(t, "windows_amd64.zip")
	wantNotices(t, files, "Topple")
	program := must(fs.ReadFile(files, "Topple/topple.exe"))(t)
	if header := must(pe.NewFile(bytes.NewReader(program)))(t).OptionalHeader.(*pe.OptionalHeader64); header.Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_CUI {
		t.Errorf("its subsystem is %d, so it cannot print", header.Subsystem)
	}
	if !bytes.Contains(program, []byte("hideconsole.hideConsoleWindow")) {
		t.Error("nothing in it closes the console of a double-click")
	}
	resources := must(winres.LoadFromEXE(bytes.NewReader(program)))(t)
	must(resources.GetIcon(winres.ID(1)))(t)
	wantWords(t, "the manifest", string(resources.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault)), "permonitorv2", "asInvoker")
	info := must(version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), winres.LCIDDefault)))(t)
	if got := info.Table().GetMainTranslation()[version.ProductVersion]; got != commands.Release {
		t.Errorf("its version is %q", got)
	}
}

func TestPackageForMacOSIsOneSignedBundleForBothProcessors(t *testing.T) {
	files := must(fs.Sub(openZip(t, "macos_universal.zip"), "Topple.app/Contents"))(t)
	wantNotices(t, files, "Resources")
	info, seal := must(fs.ReadFile(files, "Info.plist"))(t), must(fs.ReadFile(files, "_CodeSignature/CodeResources"))(t)
	for _, plist := range [][]byte{info, seal} {
		if err := xml.Unmarshal(plist, new(struct{})); err != nil {
			t.Error(err)
		}
	}
	wantWords(t, "Info.plist", string(info), "<key>CFBundleURLSchemes</key><array><string>topple<", commands.Release, "Topple.icns")
	for _, name := range must(fs.Glob(files, "Resources/*"))(t) {
		hash := sha256.Sum256(must(fs.ReadFile(files, name))(t))
		wantWords(t, "the seal", string(seal), name, base64.StdEncoding.EncodeToString(hash[:]))
	}

	if mode := must(fs.Stat(files, "MacOS/topple"))(t).Mode(); mode&0o111 != 0o111 {
		t.Errorf("the program's mode is %v", mode)
	}
	program := must(fs.ReadFile(files, "MacOS/topple"))(t)
	parts := must(macho.NewFatFile(bytes.NewReader(program)))(t).Arches
	if len(parts) != 2 || parts[0].Cpu != macho.CpuAmd64 || parts[1].Cpu != macho.CpuArm64 {
		t.Fatalf("it holds %v", parts)
	}
	for _, part := range parts {
		wantSigned(t, part.File, program[part.Offset:][:part.Size], info, seal)
	}
}

// wantSigned reads a code signature as XNU's cs_blobs.h lays it out, and checks every hash in it.
func wantSigned(t *testing.T, file *macho.File, program, info, seal []byte) {
	const loadCodeSignature, adHoc, requirementsSlot = 0x1d, 2, 2
	var signed, signature []byte
	for _, load := range file.Loads {
		if raw := load.Raw(); binary.LittleEndian.Uint32(raw) == loadCodeSignature {
			at := binary.LittleEndian.Uint32(raw[8:])
			signed, signature = program[:at], program[at:]
		}
	}
	number := func(data []byte, at int) int { return int(binary.BigEndian.Uint32(data[at:])) }
	blobs := map[int][]byte{}
	for i := range number(signature, 8) {
		blob := signature[number(signature, 16+8*i):]
		blobs[number(signature, 12+8*i)] = blob[:number(blob, 4)]
	}
	directory := blobs[0]
	hashes, pageSize := number(directory, 16), 1<<directory[39]
	if number(directory, 12) != adHoc || number(directory, 24) < 3 || number(directory, 32) != len(signed) {
		t.Fatalf("%v: the code directory begins %x", file.Cpu, directory[:40])
	}
	slots := map[int][]byte{-1: info, -requirementsSlot: blobs[requirementsSlot], -3: seal}
	for at := 0; at < len(signed); at += pageSize {
		slots[at/pageSize] = signed[at:min(at+pageSize, len(signed))]
	}
	for slot, data := range slots {
		if hash := sha256.Sum256(data); !bytes.HasPrefix(directory[hashes+slot*sha256.Size:], hash[:]) {
			t.Fatalf("%v: slot %d has the wrong hash", file.Cpu, slot)
		}
	}
}
