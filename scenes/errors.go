package scenes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Error says what is wrong with a scene, and where.
type Error struct {
	File         string // empty for a scene that was built by hand
	Line, Column int    // from 1, or 0 where the fault has no place
	Cause        error
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Cause)
	case e.File != "":
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return e.Cause.Error()
}

func (e *Error) Unwrap() error { return e.Cause }

func errorAt(file string, text []byte, offset int, cause error) *Error {
	before := text[:offset]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return &Error{File: file, Line: 1 + bytes.Count(before, []byte("\n")), Column: 1 + utf8.RuneCount(line), Cause: cause}
}

// A fault is an Error before its place in a file is known.
type fault struct {
	path  []any // the keys and list places that lead to it
	named bool  // the cause reads on from the name of the last key: "is 0; ..."
	cause error
}

// secondOf stands in a path for a key's second appearance in its object.
type secondOf string

func faultf(format string, args ...any) *fault {
	return &fault{cause: fmt.Errorf(format, args...)}
}

func badValue(value any, remedy string) *fault {
	shown := fmt.Sprintf("%.40s", fmt.Sprint(value))
	switch value := value.(type) {
	case nil:
		shown = "null"
	case string, ID:
		shown = fmt.Sprintf("%.40q", value)
	case json.Delim:
		shown = map[json.Delim]string{'[': "a list", '{': "an object"}[value]
	}
	return &fault{named: true, cause: fmt.Errorf("is %s; %s", shown, remedy)}
}

func (k key) tooLong(things string) *fault {
	return &fault{named: true, cause: fmt.Errorf("has more than %v %s, which is the limit", k.high, things)}
}

func unknownKey(name string, keys []key) *fault {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	return faultf("unknown key %.40q; %s", name, suggest(name, names)).under(name)
}

// under puts steps at the front of the fault's path.
func (f *fault) under(steps ...any) *fault {
	f.path = append(steps, f.path...)
	return f
}

// in places the fault in the text of a file.
func (f *fault) in(file string, text []byte) *Error {
	offset, _ := locate(text, f.path)
	return errorAt(file, text, offset, f.explain(func(list string, i int) string {
		if _, id := locate(text, []any{list, i, "id"}); id != nil {
			return fmt.Sprintf("%.60s", strings.Join(strings.Fields(string(id)), " "))
		}
		return fmt.Sprint(i)
	}))
}

// explain words the fault, after the body or joint that it is in.
func (f *fault) explain(idOf func(list string, i int) string) error {
	var owner string
	path := f.path
	if len(path) >= 2 && (path[0] == "bodies" || path[0] == "joints") {
		list := path[0].(string)
		owner = map[string]string{"bodies": "body ", "joints": "joint "}[list] + idOf(list, path[1].(int)) + ": "
		path = path[2:]
	}
	if !f.named {
		return fmt.Errorf("%s%w", owner, f.cause)
	}
	return fmt.Errorf("%s%s %w", owner, pathName(path), f.cause)
}

func pathName(path []any) string {
	if len(path) == 0 {
		return "this"
	}
	var name string
	for _, step := range path {
		if place, ok := step.(int); ok {
			name += fmt.Sprintf("[%d]", place)
		} else {
			name += fmt.Sprint(".", step)
		}
	}
	return strings.TrimPrefix(name, ".")
}
