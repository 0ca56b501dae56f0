package register

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

const (
	fileManager = "open"
	// lsregister keeps the user's list of applications, and reads what each opens from its Info.plist.
	lsregister = "/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework/Support/lsregister"
)

var errNoBundle = errors.New("macOS gives links only to an application; run this from inside Topple.app")

// bundleOf returns the application that a program is the heart of.
func bundleOf(program string) (string, bool) {
	bundle, inside := strings.CutSuffix(filepath.Dir(program), "/Contents/MacOS")
	return bundle, inside && filepath.Ext(bundle) == ".app"
}

func claim(ctx context.Context, program string) error {
	bundle, inside := bundleOf(program)
	if !inside {
		return errNoBundle
	}
	return run(ctx, lsregister, "-f", bundle)
}

func release(ctx context.Context, program string) error {
	if bundle, inside := bundleOf(program); inside && claimed(program) {
		return run(ctx, lsregister, "-u", bundle)
	}
	return nil
}

// claimed asks the desktop which application it would give a link to.
func claimed(program string) bool {
	bundle, inside := bundleOf(program)
	if _, err := purego.Dlopen("/System/Library/Frameworks/AppKit.framework/AppKit", purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil || !inside {
		return false
	}
	link := send(classNamed("NSURL"), "URLWithString:", send(classNamed("NSString"), "stringWithUTF8String:", Scheme+"://replay/\x00"))
	path := send(send(send(classNamed("NSWorkspace"), "sharedWorkspace"), "URLForApplicationToOpenURL:", link), "path")
	return path != 0 && objc.Send[string](path, objc.RegisterName("UTF8String")) == bundle
}
