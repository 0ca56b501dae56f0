package shell

import "github.com/ebitengine/purego/objc"

// stayAwake keeps App Nap from slowing the game's timers while its window is hidden, which would hold
// up a table that it hosts. The computer may still sleep. The activity lasts as long as the process.
func stayAwake() {
	const userInitiatedAllowingIdleSystemSleep uint64 = 0x00ffffff &^ (1 << 20) // of NSActivityOptions
	reason := objc.ID(objc.GetClass("NSString")).Send(objc.RegisterName("stringWithUTF8String:"), "A table keeps time\x00")
	process := objc.ID(objc.GetClass("NSProcessInfo")).Send(objc.RegisterName("processInfo"))
	activity := process.Send(objc.RegisterName("beginActivityWithOptions:reason:"), userInitiatedAllowingIdleSystemSleep, reason)
	activity.Send(objc.RegisterName("retain"))
}
