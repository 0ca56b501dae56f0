package scenes

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

func reference(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../docs/scenes.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDocumentedExampleStandsAndFailsAsDocumented(t *testing.T) {
	_, example, _ := strings.Cut(reference(t), "```json\n")
	example, _, _ = strings.Cut(example, "```")
	scene := mustParse(t, example)
	if !scene.Suits(Demolition) || len(scene.Joints) != 1 {
		t.Fatalf("the example is %+v", scene)
	}
	wantStill(t, scene)

	_, err := Parse("swing.json", []byte(strings.Replace(example, `"material": "steel"`, `"matreial": "steel"`, 1)))
	if err == nil || !strings.Contains(reference(t), "topple: "+err.Error()+"\n") {
		t.Errorf("the page does not show the error %v", err)
	}
}

func TestEveryKeyAndMaterialIsDocumented(t *testing.T) {
	page := reference(t)
	for _, part := range []any{Scene{}, Body{}, Joint{}, Rect{}, Rail{}, BallRules{}} {
		for _, k := range keysOf(reflect.TypeOf(part)) {
			if !strings.Contains(page, "`"+k.name+"`") {
				t.Errorf("the page lacks %T's %s", part, k.name)
			}
		}
	}
	for material, body := range materials {
		row := fmt.Sprintf("| `%v` | %v | %v | %d |", Material(material), body.Density, body.Friction, body.Points)
		if !strings.Contains(strings.ReplaceAll(page, "−", "-"), row) {
			t.Errorf("the page lacks the row %s", row)
		}
	}
}
