package commands

import (
	"fmt"

	"topple/net/wire"
	"topple/table"
)

// Release names this release. CHANGELOG.md has a section for it.
const Release = "1.0.0"

// versionLine also gives what two copies of the game must share to play at one table.
func versionLine() string {
	return fmt.Sprintf("Topple %s (protocol %d, rules %d)", Release, wire.ProtocolVersion, table.RulesVersion)
}
