package scenes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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

func checkSyntax(file string, text []byte) error {
	if json.Valid(text) {
		return nil
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return &Error{File: file, Cause: errors.New("the file is empty")}
	}
	// The space makes an early end the only error whose offset is past the text.
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(append(slices.Clip(text), ' '), new(json.RawMessage)))
	offset := int(syntax.Offset) - 1
	return errorAt(file, text, offset, errors.New(explainSyntax(syntax, text[:offset], text[offset:])))
}

// explainSyntax names the slips that people make when they write JSON by hand.
func explainSyntax(syntax *json.SyntaxError, before, rest []byte) string {
	first, _ := utf8.DecodeRune(rest)
	switch {
	case len(rest) == 0:
		return "the file ends too soon; it is cut short, or lacks a closing bracket"
	case strings.Contains(syntax.Error(), "max depth"):
		return "brackets are nested far too deep for a scene"
	case strings.ContainsRune("]}", first) && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		return fmt.Sprintf("JSON allows no comma before %c; remove it", first)
	case first == '`':
		return "this is Markdown's mark around code; remove these lines, and keep what is between them"
	case bytes.HasPrefix(rest, []byte("NaN")) || bytes.HasPrefix(rest, []byte("Inf")):
		return "JSON has no NaN or Infinity; give an ordinary number"
	case strings.ContainsRune("/#", first):
		return "JSON has no comments; remove this one"
	case strings.ContainsRune("'‘’“”„", first):
		return fmt.Sprintf(`JSON needs straight double quotes (") in place of %c`, first)
	case first >= utf8.RuneSelf:
		return fmt.Sprintf("this is not JSON: the character %#U cannot stand here", first)
	}
	return "this is not JSON: " + syntax.Error()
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

// locate follows a path through well-formed JSON, and returns where its last key or entry starts
// and the value there. Where the text lacks the path's end, it gives the nearest place and no value.
func locate(text []byte, path []any) (offset int, value []byte) {
	value = bytes.TrimLeft(text, " \t\r\n")
	valueAt := len(text) - len(value)
	offset = valueAt
	for _, step := range path {
		start, childAt, child := findChild(value, step)
		if child == nil {
			return offset, nil
		}
		offset, valueAt, value = valueAt+start, valueAt+childAt, child
	}
	return offset, value
}

func findChild(parent []byte, step any) (start, valueAt int, value json.RawMessage) {
	r := newReader(parent)
	opening := r.next()
	for i := 0; r.More(); i++ {
		start = len(parent) - len(bytes.TrimLeft(parent[r.InputOffset():], ", \t\r\n"))
		var here any = i
		if opening == json.Delim('{') {
			here = r.next()
		}
		if r.Decode(&value) != nil {
			break
		}
		if here == step {
			return start, int(r.InputOffset()) - len(value), value
		}
		if again, ok := step.(secondOf); ok && here == string(again) {
			step = here
		}
	}
	return 0, 0, nil
}

// suggest offers the choice that a slip of the finger is nearest to, or else all of them.
func suggest(slip string, choices []string) string {
	slip = strings.ToLower(fmt.Sprintf("%.40s", strings.TrimSpace(slip)))
	best, fewest := "", 1+min(2, len(slip)/2)
	for _, choice := range choices {
		if edits := editsBetween(slip, strings.ToLower(choice)); edits < fewest {
			best, fewest = choice, edits
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// editsBetween is the Levenshtein distance.
func editsBetween(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
