package commands

import (
	"fmt"

	"topple/game/link"
	"topple/net/invite"
)

// findInvite reads an INVITE argument, however a chat program has dressed it.
func findInvite(text string) (invite.Invite, error) {
	found, err := link.Find(text)
	if err == nil && found.Kind != link.Invite {
		err = fmt.Errorf("that is a %s link; an invite starts with %s", found.Kind, invite.Prefix)
	}
	return found.Invite, err
}
