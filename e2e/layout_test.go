package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport lists, for each top-level folder, the others that it may use.
var mayImport = map[string][]string{
	".":       {"game"},
	"physics": nil,
	"scenes":  {"physics"},
	"table":   {"physics", "scenes", "net/wire"},
	"predict": {"table", "physics", "net/wire"},
	"net":     nil,
	"assets":  nil,
	"game":    {"physics", "scenes", "table", "predict", "net", "assets"},
	"build":   {"physics", "scenes", "table", "predict", "net", "assets", "game"},
}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// eachSourceFile visits every Go file but the tests, with its folder from the top of the project.
func eachSourceFile(t *testing.T, visit func(name, folder string, file *ast.File)) {
	visited := 0
	err := filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || forTests(name) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			name = strings.TrimPrefix(filepath.ToSlash(name), "../")
			visit(name, path.Dir(name), file)
			visited++
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files: %v", visited, err)
	}
}

func importsOf(file *ast.File) (imports []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		imports = append(imports, imported)
	}
	return imports
}

func TestPackagesImportOnlyWhatTheLayoutAllows(t *testing.T) {
	eachSourceFile(t, func(name, folder string, file *ast.File) {
		top, _, _ := strings.Cut(folder, "/")
		allowed, known := mayImport[top]
		if !known {
			t.Errorf("%s is in no folder of the layout", name)
		}
		for _, imported := range importsOf(file) {
			ours, isOurs := strings.CutPrefix(imported, "topple/")
			switch {
			case isOurs && !within(ours, top) && !within(ours, allowed...):
				t.Errorf("%s imports %s", name, imported)
			case within(imported, "github.com/hajimehoshi/ebiten/v2") && top != "game":
				t.Errorf("%s knows Ebiten", name)
			case within(imported, "net/http", "github.com/gorilla/websocket") && !within(folder, "net", "build"),
				imported == "net" && !within(folder, "net", "build"):
				t.Errorf("%s knows sockets: it imports %s", name, imported)
			}
		}
	})
}

func TestCodeThatDecidesReadsNoClockStartsNoGoroutineAndDoesNoIO(t *testing.T) {
	eachSourceFile(t, func(name, folder string, file *ast.File) {
		if !within(folder, "physics", "table", "predict", "net/relay", "net/wire") || file.Name.Name == "main" {
			return
		}
		for _, imported := range importsOf(file) {
			if within(imported, "os", "net", "log", "syscall", "crypto/rand") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.GoStmt:
				t.Errorf("%s starts a goroutine", name)
			case *ast.SelectorExpr:
				clocks := []string{"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "Tick", "NewTimer", "NewTicker"}
				if from, is := node.X.(*ast.Ident); is && from.Name == "time" && slices.Contains(clocks, node.Sel.Name) {
					t.Errorf("%s calls time.%s", name, node.Sel.Name)
				}
			}
			return true
		})
	})
}

// forTests reports whether only tests use a file, which exempts it from the layout's rules.
func forTests(name string) bool {
	return strings.HasSuffix(name, "_test.go") || strings.Contains(filepath.ToSlash(name), "/testdata/")
}
