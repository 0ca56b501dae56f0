// Package sound plays the game's noises.
//
// A Mixer sums a bounded number of voices into one stereo stream and limits it, so that no collapse
// can clip. It never blocks its caller, and never fails: with no sound device the game plays on in
// silence. Its methods are safe to call from any goroutine.
package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"topple/assets"
)

const (
	// maxVoices bounds the work of mixing. Past it the quietest voice gives way.
	maxVoices = 24
	// frameBytes is one sample for each ear, as 32-bit floats.
	frameBytes = 8
)

// bank holds every sound, each synthesised when first needed.
var bank = func() (bank [assets.Sounds]func() []float32) {
	for sound := range assets.Sounds {
		bank[sound] = sync.OnceValue(sound.Samples)
	}
	return bank
}()

// A Mixer turns cues into a stream of samples.
type Mixer struct {
	mu      sync.Mutex
	voices  []voice
	volume  float64
	limiter limiter
	unread  [][2]float64 // the rest of the limiter's latest block
	device  *device      // nil for a Mixer that is read by hand

	hearing  sync.Mutex // guards the listener, and is taken before mu
	listener listener
}

// A cue is a sound and how to play it.
type cue struct {
	sound assets.Sound
	gain  float64
	pitch float64 // as a multiple of its own
	pan   float64 // from −1 at the left to 1 at the right
	delay float64 // in seconds
}

type voice struct {
	samples     []float32
	at, pace    float64 // in samples; at is negative until the voice starts
	left, right float64
}

// NewMixer returns a Mixer at full volume that plays on no device. Read takes its output.
func NewMixer() *Mixer {
	return &Mixer{voices: make([]voice, 0, maxVoices), volume: 1, limiter: limiter{gain: 1}}
}

// SetVolume sets the loudness, from 0 for silence to 1. Equal steps sound about equal.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = math.Pow(max(0, min(1, volume)), 2)
}

// Play starts an interface sound or a jingle.
func (m *Mixer) Play(sound assets.Sound) { m.start(cue{sound: sound, gain: 1, pitch: 1}) }

func (m *Mixer) start(c cue) {
	// Panning by sine and cosine keeps the power the same at every place.
	right, left := math.Sincos((c.pan + 1) * math.Pi / 4)
	v := voice{bank[c.sound](), -c.delay * assets.SampleRate * c.pitch, c.pitch, c.gain * left, c.gain * right}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	quietest := &m.voices[0]
	for i := range m.voices {
		if m.voices[i].remaining() < quietest.remaining() {
			quietest = &m.voices[i]
		}
	}
	if quietest.remaining() < v.remaining() {
		*quietest = v
	}
}

// remaining is a rough measure of how much of a voice is still to be heard. It counts length as well
// as loudness, so that clatter never cuts off a jingle.
func (v *voice) remaining() float64 {
	left := float64(len(v.samples)) - max(0, v.at)
	return (v.left + v.right) * left * left / float64(len(v.samples))
}

func (v *voice) ended() bool { return v.at >= float64(len(v.samples)-1) }

func (v *voice) next() float64 {
	at, ended := v.at, v.ended()
	v.at += v.pace
	if at < 0 || ended {
		return 0
	}
	i := int(at)
	return float64(v.samples[i]) + float64(v.samples[i+1]-v.samples[i])*(at-float64(i))
}

// Read fills p with stereo samples at assets.SampleRate, as little-endian 32-bit floats. The stream
// never ends.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p = p[:len(p)/frameBytes*frameBytes]
	for i := 0; i < len(p); i += frameBytes {
		if len(m.unread) == 0 {
			m.unread = m.limiter.pass(m.mix())
		}
		for ear, sample := range m.unread[0] {
			binary.LittleEndian.PutUint32(p[i+4*ear:], math.Float32bits(float32(sample*m.volume)))
		}
		m.unread = m.unread[1:]
	}
	return len(p), nil
}

// mix sums the next block of every voice.
func (m *Mixer) mix() (sum block) {
	for i := range m.voices {
		v := &m.voices[i]
		for k := range sum {
			sample := v.next()
			sum[k][0] += sample * v.left
			sum[k][1] += sample * v.right
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ended() })
	return sum
}
