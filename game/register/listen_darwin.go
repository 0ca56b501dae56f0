package register

import (
	"fmt"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// Apple Events are named by four letters.
const (
	internetEvents = 'G'<<24 | 'U'<<16 | 'R'<<8 | 'L'
	getURL         = internetEvents
	coreEvents     = 'a'<<24 | 'e'<<16 | 'v'<<8 | 't'
	openDocuments  = 'o'<<24 | 'd'<<16 | 'o'<<8 | 'c'
	directObject   = '-'<<24 | '-'<<16 | '-'<<8 | '-'
	listType       = 'l'<<24 | 'i'<<16 | 's'<<8 | 't'
)

// waiting is how many links and files may wait for the window. Any more are dropped.
const waiting = 16

// Listen returns the links and paths that the desktop asks the running game to open, the one that
// launched it included. Call it once, on the main thread, before anything asks for the display.
func Listen() (<-chan string, error) {
	if _, err := purego.Dlopen("/System/Library/Frameworks/Foundation.framework/Foundation", purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
		return nil, fmt.Errorf("clicked links cannot be received: %w", err)
	}
	opened := make(listener, waiting)
	class, err := objc.RegisterClass("ToppleListener", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{
		{Cmd: objc.RegisterName("willFinishLaunching:"), Fn: takeEvents},
		{Cmd: objc.RegisterName("link:reply:"), Fn: opened.link},
		{Cmd: objc.RegisterName("files:reply:"), Fn: opened.files},
	})
	if err != nil {
		return nil, fmt.Errorf("clicked links cannot be received: %w", err)
	}
	// AppKit sets handlers of its own as it launches. Ours replace them if they are set at this
	// notification, which comes before the first event.
	name := send(send(classNamed("NSString"), "alloc"), "initWithUTF8String:", "NSApplicationWillFinishLaunchingNotification\x00")
	send(send(classNamed("NSNotificationCenter"), "defaultCenter"), "addObserver:selector:name:object:",
		send(objc.ID(class), "new"), objc.RegisterName("willFinishLaunching:"), name, objc.ID(0))
	return opened, nil
}

func classNamed(name string) objc.ID { return objc.ID(objc.GetClass(name)) }

func send(to objc.ID, selector string, args ...any) objc.ID {
	return to.Send(objc.RegisterName(selector), args...)
}

func takeEvents(self objc.ID, _ objc.SEL, _ objc.ID) {
	const setHandler = "setEventHandler:andSelector:forEventClass:andEventID:"
	events := send(classNamed("NSAppleEventManager"), "sharedAppleEventManager")
	send(events, setHandler, self, objc.RegisterName("link:reply:"), uint32(internetEvents), uint32(getURL))
	send(events, setHandler, self, objc.RegisterName("files:reply:"), uint32(coreEvents), uint32(openDocuments))
}

type listener chan string

func (l listener) link(_ objc.ID, _ objc.SEL, event, _ objc.ID) {
	l.offer(send(subjectOf(event), "stringValue"))
}

func (l listener) files(_ objc.ID, _ objc.SEL, event, _ objc.ID) {
	list := send(subjectOf(event), "coerceToDescriptorType:", uint32(listType))
	for i := range objc.Send[int](list, objc.RegisterName("numberOfItems")) {
		l.offer(send(send(send(list, "descriptorAtIndex:", i+1), "fileURLValue"), "path"))
	}
}

func subjectOf(event objc.ID) objc.ID {
	return send(event, "paramDescriptorForKeyword:", uint32(directObject))
}

// offer passes on an NSString without holding up the main thread.
func (l listener) offer(text objc.ID) {
	if text == 0 {
		return
	}
	select {
	case l <- objc.Send[string](text, objc.RegisterName("UTF8String")):
	default:
	}
}
