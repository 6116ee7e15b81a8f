package settings

var Included bool /* want `^bad-ignore: ` */ //idemlint:ignore
