// Package invite names a table: its code, and the addresses of the relay that serves it.
//
// An invite is text from someone else. What Parse accepts has a valid code and between one and
// MaxAddresses well-formed addresses, and String gives text that parses to the same invite.
package invite

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Prefix starts every invite.
const Prefix = "topple://join/"

// MaxAddresses bounds how many connections one invite can make the game open.
const MaxAddresses = 8

// maxLength leaves room for MaxAddresses of the longest host names.
const maxLength = 4096

// An Invite is all that a friend needs to join a table.
type Invite struct {
	Addresses []string // each HOST:PORT; all lead to the same relay, and are tried together
	Code      Code
	TLS       bool // wss rather than ws
}

// brackets escapes those of an IPv6 address: chat programs end a link at a bare one.
var brackets = strings.NewReplacer("[", "%5B", "]", "%5D")

// String returns the invite as a link: topple://join/HOST:PORT/CODE?tls=1&also=HOST:PORT.
func (i Invite) String() string {
	if len(i.Addresses) == 0 {
		return ""
	}
	var options []string
	if i.TLS {
		options = append(options, "tls=1")
	}
	for _, address := range i.Addresses[1:] {
		options = append(options, "also="+address)
	}
	link := Prefix + i.Addresses[0] + "/" + string(i.Code)
	if len(options) > 0 {
		link += "?" + strings.Join(options, "&")
	}
	return brackets.Replace(link)
}

// Parse reads an invite, in any letter case and with or without percent escapes or a final slash.
// It passes over options that it does not know, which a later release may add.
func Parse(text string) (Invite, error) {
	if len(text) > maxLength {
		return Invite{}, fmt.Errorf("the invite is over %d characters long; copy just the link", maxLength)
	}
	plain, err := url.PathUnescape(strings.TrimSpace(text))
	if err != nil {
		return Invite{}, fmt.Errorf("the invite is damaged (%w); copy it again", err)
	}
	rest, ok := strings.CutPrefix(strings.ToLower(plain), Prefix)
	if !ok {
		return Invite{}, errors.New("that is not an invite; one looks like " + Prefix + "HOST:PORT/CODE")
	}
	path, options, _ := strings.Cut(strings.TrimSuffix(rest, "/"), "?")
	address, code, _ := strings.Cut(strings.TrimSuffix(path, "/"), "/")
	if code == "" {
		return Invite{}, errors.New("the invite ends before the table's code; copy the whole of it again")
	}
	var i Invite
	if i.Code, err = ParseCode(code); err != nil {
		return Invite{}, err
	}
	if err := i.addAddress(address); err != nil {
		return Invite{}, err
	}
	if err := i.setOptions(options); err != nil {
		return Invite{}, err
	}
	return i, nil
}

func (i *Invite) setOptions(options string) error {
	// A link copied from the source of a web page or a mail has its ampersands escaped.
	for option := range strings.SplitSeq(strings.ReplaceAll(options, "&amp;", "&"), "&") {
		switch name, value, _ := strings.Cut(option, "="); name {
		case "tls":
			if value != "0" && value != "1" {
				return fmt.Errorf("the invite's tls is %q; it can be 1 or 0", value)
			}
			i.TLS = value == "1"
		case "also":
			for address := range strings.SplitSeq(value, ",") {
				if err := i.addAddress(address); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (i *Invite) addAddress(text string) error {
	address, err := parseAddress(text, DefaultPort)
	switch {
	case err != nil:
		return fmt.Errorf("in the invite, %w", err)
	case slices.Contains(i.Addresses, address):
		return nil
	case len(i.Addresses) == MaxAddresses:
		return fmt.Errorf("the invite has more than %d addresses; ask for a new one", MaxAddresses)
	}
	i.Addresses = append(i.Addresses, address)
	return nil
}
