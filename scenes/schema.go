package scenes

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"topple/physics"
)

// key is one key of a JSON object, as the tags of a struct's field describe it.
type key struct {
	name      string
	always    bool // written even at its default
	bounded   bool
	low, high float64
	unit      string
}

var keysByType sync.Map

// keysOf returns a struct's keys, in the order of its fields.
func keysOf(t reflect.Type) []key {
	if keys, ok := keysByType.Load(t); ok {
		return keys.([]key)
	}
	var keys []key
	for field := range t.Fields() {
		k := key{unit: field.Tag.Get("unit")}
		k.name, k.always = strings.CutSuffix(field.Tag.Get("key"), ",always")
		_, err := fmt.Sscan(field.Tag.Get("range"), &k.low, &k.high)
		k.bounded = err == nil
		keys = append(keys, k)
	}
	keysByType.Store(t, keys)
	return keys
}

// defaultsOf returns what a list's element would be if it named none of its optional keys.
func defaultsOf(element reflect.Value) reflect.Value {
	if body, ok := reflect.TypeAssert[Body](element); ok {
		return reflect.ValueOf(NewBody(body.Material, 0, 0, body.W, body.W))
	}
	return reflect.Zero(element.Type())
}

// complete fills in the keys that a file leaves out of a body. given has a bit for each field.
func (b *Body) complete(given uint64) {
	fields := reflect.ValueOf(b).Elem()
	gave := func(name string) bool { return given&(1<<keyIndex(keysOf(fields.Type()), name)) != 0 }
	if !gave("material") && b.Static {
		b.Material = Wall
	}
	if !gave("w") {
		b.W = 0.5
		if b.H >= physics.MinSize {
			b.W = b.H
		}
	}
	defaults := defaultsOf(fields)
	for i := range fields.NumField() {
		if given&(1<<i) == 0 {
			fields.Field(i).Set(defaults.Field(i))
		}
	}
}

func keyIndex(keys []key, name string) int {
	for i, k := range keys {
		if k.name == name {
			return i
		}
	}
	return -1
}
