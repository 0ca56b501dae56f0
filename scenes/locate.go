package scenes

import (
	"bytes"
	"encoding/json"
)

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
