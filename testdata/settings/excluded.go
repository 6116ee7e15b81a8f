package settings

//idemlint:ignore
var Excluded bool
