package screens

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"topple/game/input"
	"topple/game/session"
	"topple/net/client"
	"topple/net/invite"
	"topple/net/server"
	"topple/net/wire"
	"topple/scenes"
	"topple/table"
)

// These tests use real sockets, on loopback, and so real seconds. A player whose frames are not being
// drawn is as one whose window is minimised.

func (p *player) hostTable() invite.Invite {
	p.t.Helper()
	p.click("Host")
	p.click("Open the table")
	p.sees("table")
	return p.currentTable().invite()
}

func (p *player) acceptInvite(text, answer string) {
	p.t.Helper()
	p.pastes(text)
	p.sees("dialog")
	p.click(answer)
}

func listenOnLoopback(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func TestAnEveningAtOneTable(t *testing.T) {
	t.Parallel()
	ann, bo, cy := newPlayer(t, t.TempDir(), "Ann"), newPlayer(t, t.TempDir(), "Bo"), newPlayer(t, t.TempDir(), "Cy")
	ann.hostTable()
	ann.looks("invite")
	ann.click("Copy invite")

	bo.click("Join")
	bo.pastes(ann.hands.Clipboard)
	bo.until("the Join button to have the focus", func() bool { return bo.UI.Focused() == "Join" })
	bo.tap(ebiten.KeyEnter)
	bo.sees("table")
	ann.isTold("Bo joined")
	cy.acceptInvite(ann.hands.Clipboard, "Watch")
	cy.sees("table")

	bo.pull(-0.6, 0.4)
	ann.until("Bo's aim", func() bool { return ann.currentTable().frame.Aims[1].Pulling })
	ann.tap(ebiten.KeyF3)
	ann.looks("lobby-figures")
	ann.tap(ebiten.KeyF3)
	bo.release()
	cy.until("Bo's throw", func() bool { return cy.view().Seats[1].Thrown == 1 })
	cy.looks("watching")

	bo.drops(briefCup(t))
	bo.click("Rush")
	bo.isTold("only the table's leader")
	bo.click("OK")
	bo.drops(briefCup(t))
	bo.click("Free play")
	ann.until("Bo's scene", func() bool { return ann.view().Scene.Label() == "Brief Encounter" })

	ann.tap(ebiten.KeyTab)
	ann.click("Add bot")
	ann.until("the bot", func() bool { return ann.currentTable().seated().Count() == 3 })
	ann.sees("players")
	ann.looks("players")
	ann.click("Remove Bo")
	ann.click("Remove")
	bo.isTold("removed you")
	bo.click("OK")
	bo.acceptInvite(ann.hands.Clipboard, "Join")
	bo.isTold("is locked")
	bo.click("OK")
	ann.click("Locked")
	ann.click("Start a game")
	ann.chooseMode("Siege")
	cy.click("Players")
	cy.sees("players")
	ann.click("Mixed cup")
	cy.until("to be brought back for the siege", func() bool { return cy.screen() == "table" && cy.view().Mode == scenes.Siege })

	ann.click("Menu")
	ann.click("Leave")
	ann.click("Close it")
	ann.sees("title")
	cy.isTold("the host left")
	cy.sees("dialog")
	cy.looks("host-left")
}

func TestAFriendWithNoNameCanGiveOneWithTheInvite(t *testing.T) {
	t.Parallel()
	ann, bo := newPlayer(t, t.TempDir(), "Ann"), newPlayer(t, t.TempDir(), "")
	bo.pastes(ann.hostTable().String())
	bo.sees("dialog")
	bo.looks("invite-asks-name")
	bo.tap(ebiten.KeyUp)
	bo.write("Bo")
	bo.tap(ebiten.KeyEnter)
	bo.tap(ebiten.KeyEnter)
	bo.sees("table")
	ann.isTold("Bo joined")
}

func TestAPlayerHostsLeavesAndHostsAgainOnTheSamePort(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, t.TempDir(), "Ann")
	for range 2 {
		p.options.Listen = p.hostTable().Addresses[0]
		p.click("Menu")
		p.click("Leave")
		p.sees("title")
	}
}

func TestAnInviteAsksBeforeItConnectsAndCancelWorksThroughout(t *testing.T) {
	t.Parallel()
	silent := listenOnLoopback(t).(*net.TCPListener)
	to := invite.Invite{Addresses: []string{silent.Addr().String()}, Code: invite.NewCode()}
	p := newPlayer(t, t.TempDir(), "Ann")
	p.pastes(to.String())
	p.sees("dialog")
	p.looks("invite-asks")
	_ = silent.SetDeadline(time.Now().Add(50 * time.Millisecond))
	if conn, err := silent.Accept(); err == nil {
		conn.Close()
		t.Error("the game connected before the player agreed")
	}
	p.click("Join")
	p.sees("connecting")
	if p.click("Cancel"); p.screen() != "title" {
		t.Errorf("Cancel leads to the %s screen", p.screen())
	}

	p.click("Join")
	p.click("Invite")
	p.write(strings.TrimPrefix(to.String(), invite.Prefix))
	p.tap(ebiten.KeyEnter)
	p.sees("connecting")
	p.looks("connecting")
	p.isTold("Could not join")
	p.click("OK")
	if p.sees("join"); p.Front().(*joinScreen).invite.Text() == "" {
		t.Error("what the player typed is lost")
	}
}

func TestALostRelayIsToldAndOutlived(t *testing.T) {
	t.Parallel()
	listener := listenOnLoopback(t)
	relay := server.Start(listener, server.Config{})
	p := newPlayer(t, t.TempDir(), "Ann")
	p.click("Host")
	p.clickPart("Where", throughRelay, len(reaches))
	p.click("Relay")
	p.write(listener.Addr().String())
	p.looks("host-relay")
	p.tap(ebiten.KeyEnter)
	p.sees("table")

	p.until("a seat", func() bool { return p.currentTable().mine() != 0 })
	p.clickTable(-9, 9)
	p.tapPad(0, input.PadA)
	p.until("a friend on the sofa", func() bool { return p.currentTable().mine().Count() == 2 })

	relay.Stop()
	p.until("the notice", func() bool { return p.currentTable().frame.Status == session.Reconnecting })
	if own, _ := signalOf(p.currentTable().network(), 0); own.bars() != 0 {
		t.Errorf("the player's chip still shows %d bars", own.bars())
	}
	p.hands.Next.Pads[0].Connected = false
	if p.wait(time.Second / 3); p.currentTable().hud.refusal != nil {
		t.Error("an unplugged gamepad sounds the refusal")
	}
	p.clickTable(0, 4)
	if refusal := p.currentTable().hud.refusal; refusal == nil {
		t.Error("a throw with no connection is not refused")
	}
	p.looks("reconnecting")
	listener, err := net.Listen("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer server.Start(listener, server.Config{}).Stop()
	p.isTold("Back at the table")
}

// A friend whose world differs is played here by a bare connection that sends one wrong check.
func TestARepairIsToldAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, t.TempDir(), "Ann")
	to := p.hostTable()
	friend, err := client.Dial(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Close()
	friend.Send(wire.Encode(wire.Hello{Protocol: wire.ProtocolVersion, Rules: table.RulesVersion, Code: string(to.Code), Secret: wire.Secret{1}}))
	var welcome wire.Welcome
	p.until("a turn that ends at a check", func() bool {
		for len(friend.Received()) > 0 {
			switch message, _ := wire.Decode(<-friend.Received()); message := message.(type) {
			case wire.Welcome:
				welcome = message
			case wire.Turn:
				if step := message.Number.End(); step%wire.StepsPerCheck == 0 {
					friend.Send(wire.Encode(wire.Check{Step: step, Sum: 1, Attempt: welcome.Attempt}))
					return true
				}
			}
		}
		return false
	})
	p.isTold("out of step, and has been put right")
	p.wait(time.Second / 4)
	p.looks("repaired")
	p.clickTable(0, 4)
	p.until("a throw after the repair", func() bool { return p.currentTable().frame.Certain.Round.Throws[0] == 1 })
}
