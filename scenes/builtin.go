package scenes

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// The built-in scenes are builtin/MODE/NN-NAME.json, where NN sets the order within the mode.
//
//go:embed builtin
var builtinFiles embed.FS

type builtin struct {
	name, folder string
	load         func() *Scene // parses the file when it is first needed
}

var builtins = sync.OnceValue(func() (all []builtin) {
	files, _ := fs.Glob(builtinFiles, "builtin/*/*.json") // fails only on a bad pattern
	for _, file := range files {
		_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".json"), "-")
		load := sync.OnceValue(func() *Scene { return loadBuiltin(file) })
		all = append(all, builtin{name: name, folder: path.Base(path.Dir(file)), load: load})
	}
	return all
})

func loadBuiltin(file string) *Scene {
	data, _ := builtinFiles.ReadFile(file) // it was just listed
	scene, err := Parse(file, data)
	if err != nil {
		panic(err) // a fault in the build, which the tests catch
	}
	return scene
}

// Builtin returns the built-in scene of that name. Built-in scenes are shared: Clone one to edit it.
func Builtin(name string) (*Scene, bool) {
	for _, b := range builtins() {
		if b.name == name {
			return b.load(), true
		}
	}
	return nil, false
}

// BuiltinOrFile returns the built-in scene of that name, or else loads it as a file.
func BuiltinOrFile(name string) (*Scene, error) {
	if scene, found := Builtin(name); found {
		return scene, nil
	}
	return Load(name)
}

// DefaultName is that of the tower that Free play starts with.
const DefaultName = "tower"

// Default returns that tower.
func Default() *Scene {
	scene, _ := Builtin(DefaultName)
	return scene
}

// MadeFor returns the built-in scenes that were made for a mode, in order.
func MadeFor(mode Mode) (list []*Scene) {
	for _, b := range builtins() {
		if b.folder == mode.String() {
			list = append(list, b.load())
		}
	}
	return list
}

// Ladder returns Demolition's levels, from the first.
func Ladder() []*Scene { return MadeFor(Demolition) }

// All returns every built-in scene, by mode. Any of them can be played in Free play.
func All() (list []*Scene) {
	for mode := Free; mode <= Demolition; mode++ {
		list = append(list, MadeFor(mode)...)
	}
	return list
}
