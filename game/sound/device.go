package sound

import (
	"log/slog"
	"time"

	"github.com/ebitengine/oto/v3"

	"topple/assets"
)

const (
	// deviceBuffer is how much sound the system holds. The player holds as much again, where its
	// default of half a second would put every clack long after its impact.
	deviceBuffer = 30 * time.Millisecond
	playerBytes  = int(deviceBuffer*assets.SampleRate/time.Second) * frameBytes
)

// A device is the goroutine that connects a Mixer to the speakers.
type device struct{ stop, stopped chan struct{} }

// Open returns at once a Mixer that plays on the system's speakers as soon as they are ready, or in
// silence if there are none. A program can open them only once.
func Open() *Mixer {
	m := NewMixer()
	m.device = &device{make(chan struct{}), make(chan struct{})}
	go func() {
		defer close(m.device.stopped)
		if err := m.playUntil(m.device.stop); err != nil {
			slog.Debug("playing without sound", "cause", err)
		}
	}()
	return m
}

// Close stops the sound. Call it once.
func (m *Mixer) Close() {
	if m.device != nil {
		close(m.device.stop)
		<-m.device.stopped
	}
}

func (m *Mixer) playUntil(stop <-chan struct{}) error {
	quietDriver()
	speakers, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      assets.SampleRate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      deviceBuffer,
		ApplicationName: "Topple",
	})
	if err != nil {
		return err
	}
	select {
	case <-ready:
	case <-stop:
		return nil
	}
	if err := speakers.Err(); err != nil {
		return err
	}
	for _, synthesise := range bank {
		synthesise() // now, and not in the frame that first needs it
	}
	m.hush()
	player := speakers.NewPlayer(m)
	player.SetBufferSize(playerBytes)
	player.Play()
	<-stop
	player.PauseAndStopReading()
	return nil
}

// hush drops what was cued while the speakers were not ready, which would all sound at once.
func (m *Mixer) hush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = m.voices[:0]
}
