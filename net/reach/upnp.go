package reach

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/soap"
	"github.com/huin/goupnp/ssdp"
)

const (
	// searchTime asks devices to answer within a second, and allows for the way back.
	searchTime  = 1200 * time.Millisecond
	searchSends = 3
	// maxUPnPResponse is a hundred times a router's description of itself.
	maxUPnPResponse = 1 << 20
	// portTries bounds the search for an outer port that no other computer has.
	portTries = 4
)

// Error codes of AddPortMapping in UPnP's WANIPConnection service.
const (
	conflictInMappingEntry       = 718
	onlyPermanentLeasesSupported = 725
)

// wanService is what the three UPnP services that forward ports have in common.
type wanService interface {
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remoteHost string, outer uint16, protocol string, inner uint16,
		client string, enabled bool, description string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remoteHost string, outer uint16, protocol string) error
}

// upnpRouter speaks UPnP IGD, version 1 or 2.
type upnpRouter struct {
	service wanService
	self    netip.Addr
}

// findUPnP searches the router's network for its description.
func findUPnP(ctx context.Context, gateway netip.Addr) (router, error) {
	for _, l := range links() {
		if !l.prefix.Contains(gateway) {
			continue
		}
		for _, location := range search(ctx, l.prefix.Addr()) {
			if r := describedAt(ctx, location, gateway, l.prefix.Addr()); r != nil {
				return r, nil
			}
		}
	}
	return nil, ErrNoRouter
}

// search returns where the UPnP devices on self's network describe themselves.
func search(ctx context.Context, self netip.Addr) []*url.URL {
	client, err := httpu.NewHTTPUClientAddr(self.String())
	if err != nil {
		return nil
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	responses, _ := ssdp.RawSearch(ctx, client, ssdp.UPNPRootDevice, searchSends) // an error means no answers
	var locations []*url.URL
	for _, response := range responses {
		if location, err := response.Location(); err == nil {
			locations = append(locations, location)
		}
	}
	return locations
}

// describedAt returns the router that is described at location, or nil. Of several services, of which
// often only one is connected, it takes the one that has an address.
func describedAt(ctx context.Context, location *url.URL, gateway, self netip.Addr) router {
	client := onlyTo(gateway)
	root, err := fetchDescription(ctx, &client, location)
	if err != nil {
		return nil
	}
	var found router
	for _, service := range wanServices(root, client) {
		found = upnpRouter{service, self}
		if address, err := found.address(ctx); err == nil && Public(address) {
			break
		}
	}
	return found
}

// onlyTo returns a client that connects to nothing but the router, and reads only so much from it.
// Any device may answer a search, with any URL.
func onlyTo(gateway netip.Addr) http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		if to, err := netip.ParseAddrPort(address); err != nil || to.Addr() != gateway {
			return nil, errors.New("not the router")
		}
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return limitedConn{conn, io.LimitReader(conn, maxUPnPResponse)}, nil
	}
	return http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}}
}

type limitedConn struct {
	net.Conn
	limited io.Reader
}

func (c limitedConn) Read(p []byte) (int, error) { return c.limited.Read(p) }

// fetchDescription does the job of goupnp.DeviceByURLCtx, which can only use a client that is global.
func fetchDescription(ctx context.Context, client *http.Client, location *url.URL) (*goupnp.RootDevice, error) {
	response, err := client.Do((&http.Request{URL: location, Header: http.Header{}}).WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var root goupnp.RootDevice
	decoder := xml.NewDecoder(response.Body)
	decoder.DefaultSpace = goupnp.DeviceXMLNamespace
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	base, err := location.Parse(root.URLBaseStr)
	if err != nil {
		return nil, err
	}
	root.SetURLBase(base)
	return &root, nil
}

func wanServices(root *goupnp.RootDevice, client http.Client) []wanService {
	var services []wanService
	root.Device.VisitServices(func(service *goupnp.Service) {
		at := goupnp.ServiceClient{SOAPClient: service.NewSOAPClient()}
		at.SOAPClient.HTTPClient = client
		switch service.ServiceType {
		case igd.URN_WANIPConnection_2:
			services = append(services, &igd.WANIPConnection2{ServiceClient: at})
		case igd.URN_WANIPConnection_1:
			services = append(services, &igd.WANIPConnection1{ServiceClient: at})
		case igd.URN_WANPPPConnection_1:
			services = append(services, &igd.WANPPPConnection1{ServiceClient: at})
		}
	})
	return services
}

func (r upnpRouter) address(ctx context.Context) (netip.Addr, error) {
	text, err := r.service.GetExternalIPAddressCtx(ctx)
	if err != nil {
		return netip.Addr{}, upnpError(err)
	}
	// A router with no public address may give an empty one.
	address, _ := netip.ParseAddr(text)
	return address, nil
}

func (r upnpRouter) forward(ctx context.Context, inner, outer uint16) (uint16, time.Duration, error) {
	seconds := uint32(lease / time.Second)
	var err error
	for range portTries {
		err = r.service.AddPortMappingCtx(ctx, "", outer, "TCP", inner, r.self.String(), true, "Topple", seconds)
		switch {
		case err == nil:
			return outer, lease, nil
		case faultCode(err) == onlyPermanentLeasesSupported:
			seconds = 0
		case faultCode(err) == conflictInMappingEntry:
			outer = 20000 + rand.N[uint16](10000)
		default:
			return 0, 0, upnpError(err)
		}
	}
	return 0, 0, upnpError(err)
}

func (r upnpRouter) remove(ctx context.Context, _, outer uint16) error {
	if err := r.service.DeletePortMappingCtx(ctx, "", outer, "TCP"); err != nil {
		return upnpError(err)
	}
	return nil
}

func faultCode(err error) int {
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return fault.Detail.UPnPError.Errorcode
	}
	return 0
}

// upnpError keeps only the number of a fault, whose text is the router's own.
func upnpError(err error) error {
	if code := faultCode(err); code != 0 {
		return fmt.Errorf("%w (UPnP error %d)", ErrRefused, code)
	}
	return ErrRefused
}
