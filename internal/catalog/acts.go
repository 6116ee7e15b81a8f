package catalog

import "slices"

// localRoles are those that do nothing outside the process.
var localRoles = []Role{
	Fresh, Stable, Safe, Same, Pointer, Deref, Format, Join, FirstSet, Sum, Coarsen, GetField, SetField, MapSet, MapGet,
	Decode, Encode, Each, URL, Digest, Hash, ErrorCode, Signature, FormValue, Cookie, Replace, Template, Compare, Contains, IsZero, Background, WithValue, Uncancel, ValueOf, NewError, Wrap, ErrorIs, ErrorAs,
	Exit, Retry, Run, Apply, Spawn, Wait, Schedule,
}

// Acts reports whether a function uses, or helps to use, a store, a service, a queue or a request.
func (f *Function) Acts() bool { return !slices.Contains(localRoles, f.Does) && !f.Has(Memory) }
