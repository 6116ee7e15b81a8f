// Package proofs runs the code on the rule pages, which lives in testdata.
//
// For each rule, its tests show that the bad example does the harm that the
// page claims, that the corrected one does not, that it lets the next real
// operation through, that idemlint reports only the bad one, and that the page
// prints the very code that ran.
package proofs
