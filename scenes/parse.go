package scenes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the most bytes in a scene file: several times the largest scene with its snapshot.
const MaxFileSize = 16 << 20

// Load reads a scene file.
func Load(file string) (*Scene, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(file, data)
}

// Parse reads the contents of a scene file, and returns a valid scene or an *Error. A scene that
// gives no name takes the file's.
func Parse(file string, data []byte) (*Scene, error) {
	if len(data) > MaxFileSize {
		return nil, &Error{File: file, Cause: fmt.Errorf("the file is over the limit of %d MB for a scene", MaxFileSize>>20)}
	}
	text, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &Error{File: file, Cause: err}
	}
	scene, err := parse(file, text)
	if err == nil && scene.Name == "" {
		scene.Name = nameOf(file)
	}
	return scene, err
}

// nameOf makes a valid name out of any file's.
func nameOf(file string) string {
	name := strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), " ")
	return fmt.Sprintf("%.200s", strings.Join(strings.FieldsFunc(name, unicode.IsControl), " "))
}

func parse(file string, text []byte) (*Scene, error) {
	if err := checkSyntax(file, text); err != nil {
		return nil, err
	}
	scene := New()
	f := checkVersion(text)
	if f == nil {
		f = newReader(text).value(reflect.ValueOf(scene).Elem(), key{})
	}
	if f == nil {
		f = scene.check()
	}
	if f != nil {
		return nil, f.in(file, text)
	}
	return scene, nil
}

// checkVersion comes first, because a newer file may have keys that look like mistakes.
func checkVersion(text []byte) *fault {
	var head struct{ Version float64 }
	if json.Unmarshal(text, &head) == nil && head.Version > Version {
		return faultf("the scene was %w", ErrNewer).under("version")
	}
	return nil
}

// reader fills a scene from JSON that is known to be well formed, so it never meets a bad token.
// It follows the Scene type rather than the text, which bounds its depth and its memory.
type reader struct{ *json.Decoder }

func newReader(text []byte) reader {
	r := reader{json.NewDecoder(bytes.NewReader(text))}
	r.UseNumber()
	return r
}

func (r reader) next() json.Token {
	token, _ := r.Token()
	return token
}

func (r reader) value(v reflect.Value, k key) *fault {
	token := r.next()
	if token == nil && (v.Kind() == reflect.Pointer || v.Kind() == reflect.Slice || v.Kind() == reflect.String) {
		return nil // null means "none" wherever there can be none
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch {
	case token == json.Delim('{') && v.Kind() == reflect.Struct:
		return r.object(v)
	case token == json.Delim('[') && v.Kind() == reflect.Slice:
		return r.list(v, k)
	}
	return setScalar(v, token)
}

func (r reader) object(object reflect.Value) *fault {
	keys := keysOf(object.Type())
	var given uint64
	for r.More() {
		name, _ := r.next().(string)
		i := keyIndex(keys, name)
		if i < 0 {
			return unknownKey(name, keys)
		}
		if given&(1<<i) != 0 {
			return faultf("%s is given twice; keep one", name).under(secondOf(name))
		}
		given |= 1 << i
		if f := r.value(object.Field(i), keys[i]); f != nil {
			return f.under(name)
		}
	}
	r.next()
	return complete(object, given)
}

// complete deals with the keys that an object leaves out. given has a bit for each of its fields.
func complete(object reflect.Value, given uint64) *fault {
	keys := keysOf(object.Type())
	switch part := object.Addr().Interface().(type) {
	case *Body:
		part.complete(given)
	case *Scene:
		if given&(1<<keyIndex(keys, "bodies")) == 0 {
			return faultf(`there is no "bodies" list, so this is not a scene`)
		}
	default:
		for i, k := range keys {
			if k.always && given&(1<<i) == 0 {
				return faultf("%s is missing", k.name)
			}
		}
	}
	return nil
}

func (r reader) list(list reflect.Value, k key) *fault {
	for i := 0; r.More(); i++ {
		if i == int(k.high) {
			return k.tooLong("entries")
		}
		list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
		if f := r.value(list.Index(i), key{}); f != nil {
			return f.under(i)
		}
	}
	r.next()
	return nil
}

func setScalar(v reflect.Value, token json.Token) *fault {
	text, isText := token.(string)
	number, isNumber := token.(json.Number)
	truth, isTruth := token.(bool)
	w, wantsWord := reflect.TypeAssert[word](v)
	switch {
	case wantsWord:
		i := slices.IndexFunc(w.words(), func(w string) bool { return strings.EqualFold(w, strings.TrimSpace(text)) })
		if i < 0 {
			return badValue(token, suggest(text, w.words()))
		}
		v.SetUint(uint64(i))
	case v.Type() == reflect.TypeFor[ID]() && isNumber:
		n, ok := wholeNumber(number)
		if !ok || n < 0 {
			return badValue(token, fmt.Sprintf("an id is a name or a whole number from 0 to %d", FirstFreeID-1))
		}
		v.SetString(strconv.FormatInt(n, 10))
	case v.Kind() == reflect.String && isText:
		v.SetString(text)
	case v.Kind() == reflect.Bool && isTruth:
		v.SetBool(truth)
	case v.CanFloat() && isNumber:
		x, err := strconv.ParseFloat(string(number), 32)
		if errors.Is(err, strconv.ErrRange) {
			return badValue(token, "that is far too large")
		}
		v.SetFloat(float64(unsigned(float32(x))))
	case (v.CanInt() || v.CanUint()) && isNumber:
		return setWhole(v, number)
	default:
		return badValue(token, "it must be "+kindName(v))
	}
	return nil
}

func setWhole(v reflect.Value, number json.Number) *fault {
	n, ok := wholeNumber(number)
	switch {
	case ok && v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case ok && v.CanUint() && n >= 0 && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	default:
		return badValue(number, "it must be a whole number, and in range")
	}
	return nil
}

// wholeNumber accepts 60.0 and 6e1 as well as 60, since scripts write all three.
func wholeNumber(number json.Number) (int64, bool) {
	x, err := number.Float64()
	if err != nil || x != math.Trunc(x) || math.Abs(x) >= FirstFreeID {
		return 0, false
	}
	return int64(x), true
}

func kindName(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Struct:
		return "an object, in { }"
	case reflect.Slice:
		return "a list, in [ ]"
	case reflect.String:
		return "text, in quotes"
	case reflect.Bool:
		return "true or false"
	}
	return "a number, without quotes"
}
