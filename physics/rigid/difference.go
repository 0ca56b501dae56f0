package rigid

import (
	"fmt"
	"math"
	"reflect"
)

// FirstDifference names the first field in which two worlds' states differ, with both values,
// or returns "" if they are the same to the bit.
func FirstDifference(a, b *World) string {
	if difference := differ("settings", reflect.ValueOf(a.settings), reflect.ValueOf(b.settings)); difference != "" {
		return difference
	}
	ours, theirs := reflect.ValueOf(a.state), reflect.ValueOf(b.state)
	for i := range ours.NumField() {
		name, x, y := ours.Type().Field(i).Name, ours.Field(i), theirs.Field(i)
		if x.Kind() != reflect.Slice {
			continue
		}
		if x.Len() != y.Len() {
			return fmt.Sprintf("%s: %d rows against %d", name, x.Len(), y.Len())
		}
		for row := range x.Len() {
			if difference := differ("", x.Index(row), y.Index(row)); difference != "" {
				return fmt.Sprintf("%s[%d]%s%s", name, row, difference, a.owner(name, row))
			}
		}
	}
	return ""
}

func differ(path string, a, b reflect.Value) string {
	switch {
	case a.Kind() == reflect.Struct:
		for i := range a.NumField() {
			if difference := differ(path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i)); difference != "" {
				return difference
			}
		}
	case a.CanFloat() && math.Float64bits(a.Float()) != math.Float64bits(b.Float()), !a.CanFloat() && !a.Equal(b):
		return fmt.Sprintf("%s: %v against %v", path, a, b)
	}
	return ""
}

// owner says, by id, whose row of a table this is.
func (s *state) owner(table string, row int) string {
	switch table {
	case "byID":
		return ""
	case "pairs", "impulses":
		a, b := s.pairs[row].slots()
		return fmt.Sprintf(", between bodies %d and %d", s.tags[a].id, s.tags[b].id)
	case "joints", "anchors", "tethers":
		return fmt.Sprintf(", of joint %d", s.joints[row].id)
	}
	return fmt.Sprintf(", of body %d", s.tags[row].id)
}
