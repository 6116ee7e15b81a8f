package ir

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// The encoding is our own because gob numbers types in order of first use, so
// equal summaries could differ in their bytes, and because it is several times
// slower. It is not a stored format: caches are keyed on the tool's identity.

var errDamaged = errors.New("damaged package summary")

// Encode serialises the summary. Equal summaries give equal bytes.
func (p *Package) Encode() []byte {
	c := &codec{data: make([]byte, 0, p.likelySize())}
	c.pkg(p)
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// likelySize saves Encode from regrowing its buffer.
func (p *Package) likelySize() (size int) {
	const bytesPerInstr = 24
	for _, fn := range p.Funcs {
		size += bytesPerInstr * len(fn.Code)
	}
	for _, text := range p.Strings {
		size += len(text) + 1
	}
	return size
}

// Decode reverses Encode.
func Decode(data []byte) (*Package, error) {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errDamaged
	}
	c := &codec{data: data[:end], reading: true}
	p := &Package{}
	if c.pkg(p); c.damaged || len(c.data) > 0 {
		return nil, errDamaged
	}
	return p, nil
}

// codec walks a summary in either direction, so that the layout is written once.
type codec struct {
	data             []byte
	reading, damaged bool
}

func number[T ~int | ~int32 | ~uint8](c *codec, n *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	value, size := binary.Varint(c.data)
	if size <= 0 {
		c.damaged = true
		return
	}
	*n, c.data = T(value), c.data[size:]
}

// length codes a count of items, each of which takes at least a byte.
func (c *codec) length(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

func list[T any](c *codec, items *[]T, each func(*codec, *T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

func (c *codec) str(s *string) {
	if n := c.length(len(*s)); c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func (c *codec) strs(all ...*string) {
	for _, s := range all {
		c.str(s)
	}
}

func (c *codec) types(all ...*Type) {
	for _, t := range all {
		c.str((*string)(t))
	}
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	if number(c, &n); c.reading {
		*b = n == 1
	}
}
