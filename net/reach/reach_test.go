package reach

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"go.uber.org/goleak"

	"topple/net/invite"
)

// These tests stay on loopback. Those with a real router, and with mDNS, are in e2e.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var loopback = netip.MustParseAddr("127.0.0.1")

func TestOnlyAddressesThatTheInternetRoutesArePublic(t *testing.T) {
	for text, want := range map[string]bool{
		"203.0.113.7": true, "100.128.0.1": true, "2001:db8::7": true,
		"192.168.0.2": false, "10.1.1.1": false, "172.31.0.1": false, "100.64.0.1": false, "192.0.0.2": false,
		"0.0.0.0": false, "127.0.0.1": false, "169.254.1.1": false, "fd00::1": false, "fe80::1": false, "": false,
	} {
		if address, _ := netip.ParseAddr(text); Public(address) != want {
			t.Errorf("Public(%q) is %v", text, !want)
		}
	}
}

// leasingRouter grants short leases, and lets them run out.
type leasingRouter struct {
	mu      sync.Mutex
	public  string
	refuses bool
	until   time.Time
}

const shortLease = 30 * time.Second

func (r *leasingRouter) become(public string, refuses bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.public, r.refuses = public, refuses
}

func (r *leasingRouter) forwards() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Now().Before(r.until)
}

func (r *leasingRouter) address(context.Context) (netip.Addr, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return netip.ParseAddr(r.public)
}

func (r *leasingRouter) forward(context.Context, uint16, uint16) (uint16, time.Duration, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refuses {
		return 0, 0, ErrRefused
	}
	r.until = time.Now().Add(shortLease)
	return 4000, shortLease, nil
}

func (r *leasingRouter) remove(context.Context, uint16, uint16) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.until = time.Time{}
	return nil
}

func TestMappingIsRenewedFollowsTheRouterAndIsRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		router := &leasingRouter{public: "203.0.113.7"}
		mapping, err := mapWith(t.Context(), router, 9)
		if err != nil {
			t.Fatal(err)
		}
		for range 3600 {
			if time.Sleep(time.Second); !router.forwards() {
				t.Fatal("the lease ran out")
			}
		}
		router.become("203.0.113.7", true)
		time.Sleep(2 * shortLease)
		if _, err := mapping.Address(); !errors.Is(err, ErrRefused) {
			t.Errorf("after the router stopped renewing: %v", err)
		}
		router.become("203.0.113.8", false)
		time.Sleep(shortLease)
		if address, err := mapping.Address(); address.String() != "203.0.113.8:4000" {
			t.Errorf("after the router's address changed: %v, %v", address, err)
		}
		if err := mapping.Close(); err != nil || router.forwards() {
			t.Errorf("the mapping is still there: %v", err)
		}
	})
}

func TestRouterBehindAnotherIsAskedForNoPort(t *testing.T) {
	router := &leasingRouter{public: "100.64.3.4"}
	if _, err := mapWith(t.Context(), router, 9); !errors.Is(err, ErrNotPublic) || router.forwards() {
		t.Errorf("got %v", err)
	}
}

// oldRouter describes an idle IP service before its working PPP one, allows only permanent mappings, and
// has given port 9 to another computer.
func oldRouter(w http.ResponseWriter, r *http.Request) {
	const service = "<service><serviceType>%s</serviceType><controlURL>%s</controlURL></service>"
	var call struct {
		Port    int `xml:"Body>AddPortMapping>NewExternalPort"`
		Seconds int `xml:"Body>AddPortMapping>NewLeaseDuration"`
	}
	_ = xml.NewDecoder(r.Body).Decode(&call)
	answer := func(body string) {
		fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
	}
	fault := func(code int) {
		w.WriteHeader(http.StatusInternalServerError)
		answer(fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", code))
	}
	switch {
	case r.Method == http.MethodGet:
		fmt.Fprintf(w, "<root><device><serviceList>"+service+service+"</serviceList></device></root>",
			igd.URN_WANIPConnection_1, "/idle", igd.URN_WANPPPConnection_1, "/ppp")
	case r.URL.Path == "/idle":
		fault(501)
	case call.Seconds != 0:
		fault(onlyPermanentLeasesSupported)
	case call.Port == 9:
		fault(conflictInMappingEntry)
	default:
		answer("<Response><NewExternalIPAddress>203.0.113.7</NewExternalIPAddress></Response>")
	}
}

func describe(t *testing.T, handler http.HandlerFunc, gateway netip.Addr) router {
	device := httptest.NewServer(handler)
	t.Cleanup(device.Close)
	location, _ := url.Parse(device.URL)
	return describedAt(t.Context(), location, gateway, loopback)
}

func TestOldUPnPRouterIsTalkedRound(t *testing.T) {
	mapping, err := mapWith(t.Context(), describe(t, oldRouter, loopback), 9)
	if err != nil {
		t.Fatal(err)
	}
	if address, _ := mapping.Address(); address.Addr().String() != "203.0.113.7" || address.Port() == 9 {
		t.Errorf("mapped %v", address)
	}
	if err := mapping.Close(); err != nil {
		t.Error(err)
	}
}

func TestDeviceThatIsNotTheRouterIsNeverFetched(t *testing.T) {
	describe(t, func(http.ResponseWriter, *http.Request) { t.Error("it was fetched") }, loopback.Next())
}

func TestEndlessDescriptionIsGivenUp(t *testing.T) {
	endless := func(w http.ResponseWriter, _ *http.Request) {
		for _, err := fmt.Fprint(w, "<root>"); err == nil; _, err = fmt.Fprint(w, strings.Repeat(" ", 4096)) {
		}
	}
	if describe(t, endless, loopback) != nil {
		t.Error("it passed for a router")
	}
}

func TestListedNameStaysTextAndFitsItsRecord(t *testing.T) {
	to := invite.Invite{Addresses: []string{"192.168.1.5:9"}, Code: "01ABCDEFGH"}
	for name, want := range map[string]string{
		`Zoë's "table" = a.b\c`:   `Zoë's "table" = a.b\c`,
		"two\nlines\x1b[2J\u202e": "twolines[2J",
		strings.Repeat("🎳", 99):   strings.Repeat("🎳", maxName),
	} {
		fields := Table{name, to}.fields()
		got, ok := tableFrom(fields)
		if diff := cmp.Diff(Table{want, to}, got); !ok || diff != "" || len(fields[1]) > maxField {
			t.Errorf("%q takes %d bytes: %s", name, len(fields[1]), diff)
		}
	}
	if _, ok := tableFrom([]string{"txtvers=2", "invite=" + to.String()}); ok {
		t.Error("a listing of a later version was read")
	}
}
