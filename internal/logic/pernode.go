package logic

// Lengthen gives a list at least a length, with zeros at its end. A list with an element for each
// node grows all the time, and append would copy a long one anew for every quarter that it adds.
func Lengthen[S ~[]E, E any](list S, length int) S {
	if length > cap(list) {
		return append(make(S, 0, max(length+length/4, 2*cap(list))), list...)[:length]
	}
	return list[:max(length, len(list))]
}
