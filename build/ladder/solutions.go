package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"topple/scenes"
	"topple/table"
)

// A solution is throws in order. Each is made once the last has played out.
type solution []table.Aim

const solutionsFile = "build/ladder/solutions.json"

//go:embed solutions.json
var solutionsJSON []byte

// storedSolutions returns each level's solution, by the level's name.
func storedSolutions() (solutions map[string]solution, err error) {
	if err := json.Unmarshal(solutionsJSON, &solutions); err != nil {
		return nil, fmt.Errorf("%s: %w", solutionsFile, err)
	}
	return solutions, nil
}

// store writes a level a line, in the ladder's order.
func store(solutions map[string]solution) error {
	var lines []string
	for _, scene := range scenes.Ladder() {
		throws, err := json.Marshal(solutions[scene.Name])
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf(" %q: %s", scene.Name, throws))
	}
	return os.WriteFile(solutionsFile, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644)
}
