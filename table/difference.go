package table

import (
	"fmt"
	"reflect"

	"topple/physics"
)

// FirstDifference names the first field in which two tables differ, with both values, or returns "".
func FirstDifference(a, b *Table) string {
	if a.Step() != b.Step() {
		return fmt.Sprintf("step: %d and %d", a.Step(), b.Step())
	}
	if found := difference("State", reflect.ValueOf(a.State), reflect.ValueOf(b.State)); found != "" {
		return found
	}
	return physics.FirstDifference(a.World, b.World)
}

func difference(path string, a, b reflect.Value) (found string) {
	switch a.Kind() {
	case reflect.Struct:
		for i := 0; i < a.NumField() && found == ""; i++ {
			found = difference(path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))
		}
	case reflect.Array, reflect.Slice:
		if a.Len() != b.Len() {
			return fmt.Sprintf("%s: %d entries and %d", path, a.Len(), b.Len())
		}
		for i := 0; i < a.Len() && found == ""; i++ {
			found = difference(fmt.Sprintf("%s[%d]", path, i), a.Index(i), b.Index(i))
		}
	default:
		if !a.Equal(b) {
			return fmt.Sprintf("%s: %.80q and %.80q", path, fmt.Sprint(a), fmt.Sprint(b))
		}
	}
	return found
}
