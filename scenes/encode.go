package scenes

import (
	"encoding/json"
	"reflect"
	"strconv"
)

// Encode writes the scene as a file: a body or joint a line, with defaults left out. Parse reads it
// back to the same bits, but for the sign of a zero, which Description ignores. The scene must be
// valid. The layout is frozen, since Hash and the packed form's dictionary depend on it.
func (s *Scene) Encode() []byte {
	e := encoder{text: []byte("{\n ")}
	e.members(reflect.ValueOf(*s), reflect.ValueOf(*New()), ",\n ")
	return append(e.text, "\n}\n"...)
}

type encoder struct{ text []byte }

func (e *encoder) write(text string) { e.text = append(e.text, text...) }

func (e *encoder) members(object, defaults reflect.Value, separator string) {
	before := ""
	for i, k := range keysOf(object.Type()) {
		if field := object.Field(i); k.always || !isDefault(field, defaults.Field(i)) {
			e.write(before + `"` + k.name + `":`)
			e.value(field, defaults.Field(i))
			before = separator
		}
	}
}

func isDefault(v, defaults reflect.Value) bool {
	if v.Kind() == reflect.Slice {
		return v.Len() == 0
	}
	return v.Equal(defaults)
}

func (e *encoder) value(v, defaults reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		e.value(v.Elem(), reflect.Zero(v.Type().Elem()))
	case reflect.Struct:
		e.write("{")
		e.members(v, defaults, ",")
		e.write("}")
	case reflect.Slice:
		e.list(v)
	case reflect.Float32:
		e.text = strconv.AppendFloat(e.text, float64(unsigned(float32(v.Float()))), 'f', -1, 32)
	default:
		text, _ := json.Marshal(spelling(v)) // a text, a whole number or a truth value cannot fail
		e.text = append(e.text, text...)
	}
}

func (e *encoder) list(list reflect.Value) {
	before, after := "", ""
	if list.Len() > 0 && list.Type().Elem().Kind() == reflect.Struct {
		before, after = "\n  ", "\n "
	}
	e.write("[")
	for i := range list.Len() {
		if i > 0 {
			e.write(",")
		}
		e.write(before)
		e.value(list.Index(i), defaultsOf(list.Index(i)))
	}
	e.write(after + "]")
}

func spelling(v reflect.Value) any {
	if w, ok := reflect.TypeAssert[word](v); ok {
		return w.words()[v.Uint()]
	}
	return v.Interface()
}

// MarshalJSON writes a number as a number, and a name as text.
func (id ID) MarshalJSON() ([]byte, error) {
	if n, ok := id.Number(); ok {
		return json.Marshal(n)
	}
	return json.Marshal(string(id))
}

// unsigned turns −0 into 0. Mirroring a tower makes such zeros, and they would change a checksum.
func unsigned(x float32) float32 {
	if x == 0 {
		return 0
	}
	return x
}
