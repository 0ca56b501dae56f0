package commands

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestARelativePathIsTheShellsEvenInsideABundle(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no bundles")
	}
	shell, resources := t.TempDir(), filepath.Join(t.TempDir(), "Topple.app/Contents/Resources")
	if err := errors.Join(os.MkdirAll(resources, 0o700), os.WriteFile(filepath.Join(shell, "mine.json"), []byte(`{"bodies":[{}]}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(resources)
	t.Setenv("PWD", shell)
	var failure strings.Builder
	if Main([]string{"sim", "mine.json", "--until=1"}, io.Discard, &failure) != 0 {
		t.Error(failure.String())
	}
}
