package discover

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/delivery"
	"github.com/idemlint/idemlint/internal/library/server"
	"github.com/idemlint/idemlint/internal/outbound"
	"github.com/idemlint/idemlint/internal/sym"
)

// Return is the handler of a success or return URL.
type Return struct {
	*delivery.Entry
	// Call is the provider call that names the URL.
	Call *sym.Op
	URL  string
}

type returnURL struct {
	call *sym.Op
	path string
}

func (s *callSearch) noteReturnURLs(c *outbound.Call) {
	if c.Kind != sym.ProviderCall {
		return
	}
	if c.ReturnsByParam && (c.Defect == outbound.Sound || c.Defect == outbound.Keyless) && !s.checksSignatureOf(c.Provider) {
		c.Open = true
	}
	for _, path := range c.ReturnURLs {
		if !slices.ContainsFunc(s.returnURLs, func(u returnURL) bool { return u.path == path && u.call.Provider == c.Provider }) {
			s.returnURLs = append(s.returnURLs, returnURL{c.Op, path})
		}
	}
}

// checksSignatureOf reports, without waiting for the search, whether the program must have a provider's webhook.
func (m *Model) checksSignatureOf(provider *catalog.Provider) bool {
	return len(m.Users(func(f *catalog.Function) bool { return f.Does == catalog.Verify && f.Provider == provider.Name })) > 0
}

func (m *Model) findReturns(urls []returnURL) {
	for _, url := range urls {
		if m.HasWebhook(url.call.Provider) {
			continue
		}
		for _, route := range m.pagesAt(url.path) {
			if t := m.trace(m.deliveries, rootAt(m.handlerOf(route), route)); t != nil {
				m.resume(t, func() {
					m.Returns = append(m.Returns, &Return{delivery.New(t, delivery.Sender{}, route, m.stores), url.call, url.path})
				})
			}
		}
	}
}

// pagesAt lists the routes that serve a browser at a path or, if there are none, the middleware that is mounted there.
func (m *Model) pagesAt(path string) []*server.Route {
	isElsewhere := func(route *server.Route) bool {
		return route.PostOnly || m.handlerOf(route) == nil || !serves(route.Path(), path)
	}
	if pages := slices.DeleteFunc(slices.Clone(m.routes().served), isElsewhere); len(pages) > 0 {
		return pages
	}
	return slices.DeleteFunc(slices.Clone(m.routes().middleware), isElsewhere)
}

// serves reports whether a route's pattern matches a URL's path. The path may
// lack a prefix that the base URL holds.
func serves(pattern, path string) (namesSegment bool) {
	isSlash := func(r rune) bool { return r == '/' }
	want, got := strings.FieldsFunc(pattern, isSlash), strings.FieldsFunc(path, isSlash)
	if len(got) == 0 || len(want) < len(got) {
		return false
	}
	for i, segment := range want[len(want)-len(got):] {
		if isVariable := strings.ContainsAny(segment[:1], "{:*"); isVariable {
			continue
		}
		if segment != got[i] {
			return false
		}
		namesSegment = true
	}
	return namesSegment
}
