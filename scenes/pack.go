package scenes

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
)

// MaxUnpacked is the most bytes that a packed scene may grow to: room for the most bodies allowed.
const MaxUnpacked = 2 << 20

// packVersion is the first byte of a packed scene. The rest is its file, deflated.
const packVersion = 1

// dictionary primes the compressor with the format's own words, so that a small scene does not pay
// for spelling them out. It is frozen with packVersion.
const dictionary = `"view":{"left":-10,"bottom":-1.25,"right":10,"top":10},
 "launchers":[
  {"x":-8.5,"low":1,"high":7}
 ],
 "rules":{"hint":"","vx":,"vy":,"density":,"friction":,"restitution":,"static":true,"points":,"fallsBelow":
 ],
 "joints":[
  {"kind":"pin","a":{"kind":"distance","a":,"b":,"at":{"x":},"to":{"x":}}
 ]
}
{
 "version":1,
 "name":"tower",
 "title":"My tower",
 "modes":["free","rush","siege","demolition"],
 "stock":["iron","rubber","bomb","wooden","wooden"],
 "par":1,
 "bodies":[
  {"material":"table","x":0,"y":-0.5,"w":20,"h":1},
  {"material":"plinth","x":0,"y":0.75,"w":3,"h":1.5},
  {"id":1,"material":"wall","x":1,"y":8,"w":0.25},
  {"id":2,"material":"steel","shape":"ball","x":2,"y":4,"w":1,"team":"left"},
  {"material":"crown","x":-3,"y":6.5,"w":0.75,"team":"right"},
  {"material":"penalty","x":-2.5,"y":5.25,"w":0.5},
  {"material":"gold","x":1.5,"y":4.75,"w":0.5},
  {"material":"glass","x":-1.25,"y":3.375,"w":1,"h":0.25,"angle":1.5707964},
  {"material":"ice","x":0.75,"y":2.625,"w":1.5,"h":0.5},
  {"material":"stone","x":-0.875,"y":2.125,"w":2,"h":0.25},
  {"material":"wood","x":0.125,"y":1.875,"w":0.25,"h":1},
`

// ErrNewer is in the chain of an error about a scene that a later release wrote.
var ErrNewer = errors.New("made by a newer Topple; update the game to open it")

// Hash identifies a scene. It does not depend on how the scene was laid out or compressed.
func (s *Scene) Hash() [sha256.Size]byte {
	return sha256.Sum256(s.Encode())
}

// Pack returns the compact form that travels in plays, replays and links. Compare scenes by Hash,
// since the same scene may pack differently in another release.
func (s *Scene) Pack() []byte {
	packed := bytes.NewBuffer([]byte{packVersion})
	// Only a bad level or a failing writer gives an error, and neither is possible here.
	deflater, _ := flate.NewWriterDict(packed, flate.BestCompression, []byte(dictionary))
	_, _ = deflater.Write(s.Encode())
	_ = deflater.Close()
	return packed.Bytes()
}

// Unpack reads what Pack wrote. It trusts nothing: the scene that it returns is valid.
func Unpack(packed []byte) (*Scene, error) {
	if len(packed) == 0 || packed[0] == 0 {
		return nil, errors.New("the packed scene is damaged: it has no version")
	}
	if packed[0] > packVersion {
		return nil, fmt.Errorf("the scene was %w", ErrNewer)
	}
	inflater := flate.NewReaderDict(bytes.NewReader(packed[1:]), []byte(dictionary))
	text, err := io.ReadAll(io.LimitReader(inflater, MaxUnpacked+1))
	if err != nil {
		return nil, fmt.Errorf("the packed scene is damaged: %w", err)
	}
	if len(text) > MaxUnpacked {
		return nil, fmt.Errorf("the packed scene grows past the limit of %d MB", MaxUnpacked>>20)
	}
	return parse("packed scene", text)
}
