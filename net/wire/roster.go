package wire

import (
	"crypto/sha256"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

const (
	MaxPlayers  = 8
	MaxWatchers = 32
	// maxKicked is how many kicked members a roster remembers. The lock keeps out the rest.
	maxKicked = 32
	// maxEpochs is how many reopenings a member can miss and still keep its record.
	maxEpochs = 16
)

type (
	// Secret proves who a member is. Only the member and the relay see it.
	Secret [16]byte
	// SecretHash lets any member's roster reopen the table without giving away a secret.
	SecretHash [sha256.Size]byte
)

func (s Secret) Hash() SecretHash { return sha256.Sum256(s[:]) }

// ChangeKind says what a Change does to its member.
type ChangeKind uint8

const (
	Joined ChangeKind = iota + 1
	Away              // silent or disconnected; it keeps its seats
	Back
	Left
	Kicked
	Led // the member is the leader from now on
	Locked
	Unlocked
)

// Change is the body of a play by the Relay.
type Change struct {
	_       struct{} `cbor:",toarray"`
	Kind    ChangeKind
	Member  MemberID
	Watcher bool        // with Joined
	Secret  *SecretHash // with Joined
}

// Encode returns the change as a play's body.
func (c Change) Encode() []byte { return must(cbor.Marshal(c)) }

// DecodeChange reads the body of a play by the Relay.
func DecodeChange(body []byte) (Change, error) {
	var change Change
	if err := decoder.Unmarshal(body, &change); err != nil {
		return Change{}, err
	}
	return change, require(Joined <= change.Kind && change.Kind <= Unlocked)
}

// Member is one line of the roster.
type Member struct {
	_       struct{} `cbor:",toarray"`
	ID      MemberID
	Secret  SecretHash
	Count   Count // its last play
	Watcher bool
	Away    bool
}

// Epoch is the time from one opening of a table to the next.
type Epoch struct {
	_      struct{} `cbor:",toarray"`
	Number uint32
	From   Step
	// Mark tells apart two reopenings of one epoch that never heard of each other.
	Mark uint64
}

// Roster is who belongs to a table. It follows from the sealed turns, so every member has it.
type Roster struct {
	_       struct{} `cbor:",toarray"`
	Members []Member // in order of joining
	Kicked  []SecretHash
	LastID  MemberID
	Leader  MemberID
	Locked  bool
	Epochs  []Epoch // the present one last
}

func (r Roster) check() error {
	if r.Room(false) < 0 || r.Room(true) < 0 || len(r.Kicked) > maxKicked {
		return errRange
	}
	previous := Relay
	for _, member := range r.Members {
		if member.ID <= previous {
			return errRange
		}
		previous = member.ID
	}
	badEpoch := func(e Epoch) bool { return !e.From.valid() || e.From%StepsPerTurn != 0 }
	return require(previous <= r.LastID && r.LastID < 1<<31 &&
		len(r.Epochs) > 0 && len(r.Epochs) <= maxEpochs && !slices.ContainsFunc(r.Epochs, badEpoch))
}

// Room returns how many more watchers, or players, may join.
func (r *Roster) Room(watchers bool) int {
	room := MaxPlayers
	if watchers {
		room = MaxWatchers
	}
	for _, member := range r.Members {
		if member.Watcher == watchers {
			room--
		}
	}
	return room
}

// Clone returns a roster that shares no memory with r.
func (r Roster) Clone() Roster {
	r.Members, r.Kicked, r.Epochs = slices.Clone(r.Members), slices.Clone(r.Kicked), slices.Clone(r.Epochs)
	return r
}

// Member returns a member's line, or nil. The pointer holds until the next change.
func (r *Roster) Member(id MemberID) *Member {
	return r.find(func(m Member) bool { return m.ID == id })
}

// CountOf returns a member's last count, which is 0 for one that is not on the roster yet.
func (r *Roster) CountOf(id MemberID) Count {
	if member := r.Member(id); member != nil {
		return member.Count
	}
	return 0
}

// MemberWith returns the line of the member that has this secret, or nil.
func (r *Roster) MemberWith(secret SecretHash) *Member {
	return r.find(func(m Member) bool { return m.Secret == secret })
}

func (r *Roster) find(matches func(Member) bool) *Member {
	if i := slices.IndexFunc(r.Members, matches); i >= 0 {
		return &r.Members[i]
	}
	return nil
}

// Apply takes in one play.
func (r *Roster) Apply(play Play) {
	if play.Member != Relay {
		if member := r.Member(play.Member); member != nil {
			member.Count = play.Count
		}
	} else if change, err := DecodeChange(play.Body); err == nil {
		r.change(change)
	}
}

func (r *Roster) change(c Change) {
	member := r.Member(c.Member)
	switch {
	case c.Kind == Locked || c.Kind == Unlocked:
		r.Locked = c.Kind == Locked
	case c.Kind == Joined:
		if c.Secret != nil && c.Member > r.LastID && r.Room(c.Watcher) > 0 {
			r.Members = append(r.Members, Member{ID: c.Member, Secret: *c.Secret, Watcher: c.Watcher})
			r.LastID = c.Member
		}
	case member == nil:
	case c.Kind == Away || c.Kind == Back:
		member.Away = c.Kind == Away
	case c.Kind == Led:
		r.Leader = c.Member
	case c.Kind == Kicked:
		r.Kicked = appendKeepingLast(r.Kicked, member.Secret, maxKicked)
		fallthrough
	case c.Kind == Left:
		r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.ID == c.Member })
	}
}

// Epoch returns the present epoch's number, which is 0 before the table first opens.
func (r *Roster) Epoch() uint32 {
	if len(r.Epochs) == 0 {
		return 0
	}
	return r.Epochs[len(r.Epochs)-1].Number
}

// BeginEpoch notes that the table opens, or reopens, at a step.
func (r *Roster) BeginEpoch(from Step, mark uint64) {
	r.Epochs = appendKeepingLast(r.Epochs, Epoch{Number: r.Epoch() + 1, From: from, Mark: mark}, maxEpochs)
}

// Fork returns the step from which the records that go with two rosters may differ.
func (r *Roster) Fork(other *Roster) Step {
	for i, epoch := range slices.Backward(r.Epochs) {
		if j := slices.Index(other.Epochs, epoch); j >= 0 {
			return min(r.endOfEpoch(i), other.endOfEpoch(j))
		}
	}
	return 0
}

func (r *Roster) endOfEpoch(i int) Step {
	if i+1 < len(r.Epochs) {
		return r.Epochs[i+1].From
	}
	return MaxStep
}

func appendKeepingLast[T any](list []T, item T, limit int) []T {
	list = append(list, item)
	return list[max(0, len(list)-limit):]
}
