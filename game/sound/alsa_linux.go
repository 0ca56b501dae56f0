package sound

import "github.com/ebitengine/purego"

// quietDriver stops ALSA from printing a screenful of complaints where there is no sound card. The
// cause still comes back as an error.
func quietDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	// The handler is variadic, which a Go callback cannot be. A C function that ignores its arguments
	// and only returns a constant serves as one that does nothing.
	setHandler, _ := purego.Dlsym(alsa, "snd_lib_error_set_handler")
	nothing, _ := purego.Dlsym(alsa, "snd_asoundlib_version")
	if setHandler != 0 && nothing != 0 {
		purego.SyscallN(setHandler, nothing)
	}
}
