package register

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"topple/table/replay"
)

const (
	fileManager = "explorer"
	classes     = `Software\Classes\` // under HKEY_CURRENT_USER
	replayClass = "Topple.Replay"
	openCommand = `\shell\open\command`
)

// A value is one entry of the registry. One with no name is its key's default.
type value struct{ key, name, text string }

// commandFor passes a link as the first argument. A link can end the quotes and add arguments, which is
// why the command line ignores all that follow one.
func commandFor(program string) string { return `"` + program + `" "%1"` }

// valuesFor lists every key of a claim, each after its parent.
func valuesFor(program string) []value {
	values := []value{
		{Scheme, "", "URL:Topple"}, {Scheme, "URL Protocol", ""},
		{replayClass, "", "Topple replay"},
	}
	for _, class := range []string{Scheme, replayClass} {
		values = append(values,
			value{class + `\DefaultIcon`, "", `"` + program + `",0`},
			value{class + `\shell`, "", "open"},
			value{class + `\shell\open`, "", ""},
			value{class + openCommand, "", commandFor(program)})
	}
	return append(values, value{replay.Extension, "", replayClass})
}

func claim(_ context.Context, program string) error {
	defer announce()
	for _, v := range valuesFor(program) {
		key, _, err := registry.CreateKey(registry.CURRENT_USER, classes+v.key, registry.SET_VALUE)
		if err != nil {
			return err
		}
		if err := errors.Join(key.SetStringValue(v.name, v.text), key.Close()); err != nil {
			return err
		}
	}
	return nil
}

func release(_ context.Context, program string) error {
	defer announce()
	for _, v := range slices.Backward(valuesFor(program)) {
		if v.key == replay.Extension && defaultOf(v.key) != replayClass { // another program has taken it since
			continue
		}
		if err := registry.DeleteKey(registry.CURRENT_USER, classes+v.key); err != nil && !errors.Is(err, registry.ErrNotExist) {
			return err
		}
	}
	return nil
}

func claimed(program string) bool { return defaultOf(Scheme+openCommand) == commandFor(program) }

// defaultOf returns a key's default value, or "" if it has none.
func defaultOf(path string) string {
	key, err := registry.OpenKey(registry.CURRENT_USER, classes+path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	text, _, _ := key.GetStringValue("")
	return text
}

// announce has Explorer read the associations again. The call has no result.
func announce() {
	const associationsChanged = 0x08000000 // SHCNE_ASSOCCHANGED
	_, _, _ = windows.NewLazySystemDLL("shell32.dll").NewProc("SHChangeNotify").Call(associationsChanged, 0, 0, 0)
}
