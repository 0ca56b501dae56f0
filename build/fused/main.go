// Fused looks for arithmetic that differs between processors in the code that decides results.
//
//	go run ./build/fused
//
// It builds the game for the two targets on which Go fuses a×b + c into one instruction, and reads
// each with GNU objdump, because Go's own does not know amd64's fused instructions. It also finds
// calls of math.Sin and its kin. It needs Debian's binutils-x86-64-linux-gnu and binutils-aarch64-linux-gnu.
package main

import (
	"bufio"
	"bytes"
	"debug/elf"
	"debug/gosym"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// decides matches the functions and the files that decide results.
var decides = regexp.MustCompile(`^topple/(physics|scenes|table)[./]`)

type target struct {
	environment []string
	objdump     string
}

var targets = []target{
	{[]string{"GOARCH=amd64", "GOAMD64=v3"}, "x86_64-linux-gnu-objdump"},
	{[]string{"GOARCH=arm64"}, "aarch64-linux-gnu-objdump"},
}

// inexact matches a line of disassembly that fuses, or that calls a function whose last bit varies.
var inexact = regexp.MustCompile(`(?i)^\s*([0-9a-f]+):\s+(v?fn?m(?:add|sub|la|ls)\w*\s.*|` +
	`(?:call|bl)\s.*<math\.(?:arch)?(?:a?sinh?|a?cosh?|sincos|[asx]*tan[2h]?|exp\w*|log\w*|pow|hypot|cbrt)(?:\.abi0)?>)`)

func main() {
	log.SetFlags(0)
	failed := false
	for _, t := range targets {
		faults, err := t.search("topple", decides)
		if err != nil {
			log.Fatal("fused: ", err)
		}
		fmt.Printf("%s: %d found\n", strings.Join(t.environment, " "), len(faults))
		for _, fault := range faults {
			fmt.Println(" ", fault)
			failed = true
		}
	}
	if failed {
		log.Fatal("fused: round each product with physics.Mul or float32(), and use physics.RotOf for angles")
	}
}

// search builds a program and returns each inexact instruction whose function or file matches.
func (t target) search(program string, matters *regexp.Regexp) ([]string, error) {
	folder, err := os.MkdirTemp("", "fused")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "program")
	if _, err := t.run("go", "build", "-trimpath", "-o", binary, program); err != nil {
		return nil, err
	}
	lines, err := lineTable(binary, matters)
	if err != nil {
		return nil, err
	}
	listing, err := t.run(t.objdump, "--disassemble", "--no-show-raw-insn", binary)
	if err != nil {
		return nil, err
	}

	var faults []string
	scanner := bufio.NewScanner(bytes.NewReader(listing))
	scanner.Buffer(nil, len(listing))
	for scanner.Scan() {
		match := inexact.FindStringSubmatch(scanner.Text())
		if match == nil {
			continue
		}
		address, _ := strconv.ParseUint(match[1], 16, 64) // the pattern admits only hexadecimal
		if file, line, function := lines.PCToLine(address); function != nil && (matters.MatchString(file) || matters.MatchString(function.Name)) {
			faults = append(faults, fmt.Sprintf("%s:%d, in %s: %s", file, line, function.Name, strings.Join(strings.Fields(match[2]), " ")))
		}
	}
	return faults, scanner.Err()
}

// lineTable returns a program's map from addresses to source. It fails if no function matters,
// since the search would then pass without having looked at anything.
func lineTable(binary string, matters *regexp.Regexp) (*gosym.Table, error) {
	file, err := elf.Open(binary)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := file.Section(".gopclntab").Data()
	if err != nil {
		return nil, err
	}
	table, err := gosym.NewTable(nil, gosym.NewLineTable(data, file.Section(".text").Addr))
	if err != nil {
		return nil, err
	}
	for _, function := range table.Funcs {
		if matters.MatchString(function.Name) {
			return table, nil
		}
	}
	return nil, errors.New("the program holds none of the code to be searched")
}

func (t target) run(name string, args ...string) ([]byte, error) {
	command := exec.Command(name, args...)
	command.Env = append(append(os.Environ(), "GOOS=linux", "CGO_ENABLED=0"), t.environment...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return output, nil
}
