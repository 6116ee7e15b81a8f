package catalog

import (
	"path"
	"slices"
	"strings"
)

// This file looks up texts that have a meaning: error codes, headers, URLs and package paths.

// KeyHeader is the usual name of the header that carries an idempotency key.
const KeyHeader = KeyWord + "-Key"

// CredentialHeader is the header by which HTTP says who makes a request.
const CredentialHeader = "Authorization"

// KeyWord is part of the name of each header, field and method by which an SDK takes a key that all its endpoints share.
const KeyWord = "Idempotency"

func (t *Type) isText() bool {
	return slices.Contains([]Meaning{ConflictText, MissingText, Clock, QueueHeader, Isolation, EventID, EventTime, EventObject, StateField, AmountField, CommonField, CustomerField, PayingKinds, PurePackage, TestPackage, DeliveryHeader, MessageURL, StoreURL, TokenURL, StrictDriver, LenientDriver}, t.Is)
}

func (c *Catalog) anyText(meaning Meaning, matches func(known string) bool) bool {
	return slices.ContainsFunc(c.texts[meaning], func(t Type) bool { return matches(t.Name) })
}

// Texts lists the entries of a meaning whose names are texts.
func (c *Catalog) Texts(meaning Meaning) []Type { return c.texts[meaning] }

// NamesField reports whether a path in an event has a meaning. Go's spelling of a name counts as JSON's.
func (c *Catalog) NamesField(meaning Meaning, path string) bool {
	bare := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	return c.anyText(meaning, func(known string) bool { return strings.EqualFold(bare(known), bare(path)) })
}

// ErrorText returns what it means that an error mentions a code or phrase.
func (c *Catalog) ErrorText(text string) Meaning {
	text = strings.ToLower(text)
	mentions := func(known string) bool {
		// A number must match whole: 1062 is not in 21062.
		isNumber := known[0] <= '9'
		return known == text || !isNumber && strings.Contains(text, known)
	}
	switch {
	case c.anyText(ConflictText, mentions):
		return ConflictError
	case c.anyText(MissingText, mentions):
		return MissingError
	}
	return ""
}

// IsKeyHeader reports whether a header carries an idempotency key.
func (c *Catalog) IsKeyHeader(name string) bool {
	return slices.ContainsFunc(c.keyHeaders, func(header string) bool { return sameName(header, name) })
}

// QueueSending returns the queue that marks its requests with a header, or "".
func (c *Catalog) QueueSending(header string) string {
	for _, known := range c.texts[QueueHeader] {
		if sameName(known.Name, header) {
			return known.Text
		}
	}
	return ""
}

// IsPerDelivery reports whether a request header is new on each delivery.
func (c *Catalog) IsPerDelivery(header string) bool {
	isHeader := func(known string) bool { return strings.EqualFold(known, header) }
	return c.anyText(DeliveryHeader, isHeader) ||
		slices.ContainsFunc(c.providers, func(p *Provider) bool { return slices.ContainsFunc(p.PerDelivery, isHeader) })
}

// IsPure reports whether a package's results depend on its arguments alone.
func (c *Catalog) IsPure(pkgPath string) bool { return c.PackageIs(PurePackage, pkgPath) }

// PackageIs reports whether a package is, or lies below, one that has a meaning.
func (c *Catalog) PackageIs(meaning Meaning, pkgPath string) bool {
	return c.anyText(meaning, func(root string) bool {
		rest, ok := strings.CutPrefix(pkgPath, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// IssuesTokens reports whether a path, with * for its computed segments, is one at which a service issues access tokens.
func (c *Catalog) IssuesTokens(urlPath string) bool {
	segments := strings.Split(urlPath, "/")
	return c.anyText(TokenURL, func(end string) bool {
		last := segments[max(0, len(segments)-strings.Count(end, "/")):]
		matches, _ := path.Match(end, "/"+strings.Join(last, "/")) // a malformed pattern matches nothing
		return matches
	})
}

// QueriesStore reports whether a URL's path is one of a database that is queried over HTTP.
func (c *Catalog) QueriesStore(path string) bool {
	return c.anyText(StoreURL, func(start string) bool { return strings.HasPrefix(path, start) })
}

// MailService returns the kind of message that a request to a URL sends, or "".
func (c *Catalog) MailService(url string) string {
	for _, service := range c.texts[MessageURL] {
		if strings.Contains(url, service.Name) {
			return service.Text
		}
	}
	return ""
}

// IsConflictCode reports whether a text is, as a whole, a code or phrase of a unique violation.
func (c *Catalog) IsConflictCode(text string) bool {
	return c.anyText(ConflictText, func(known string) bool { return strings.EqualFold(known, text) })
}

// Pairs reads an entry's text as words of the form KEY=VALUE.
func (t Type) Pairs() map[string]string {
	pairs := map[string]string{}
	for word := range strings.FieldsSeq(t.Text) {
		key, value, _ := strings.Cut(word, "=")
		pairs[key] = value
	}
	return pairs
}
