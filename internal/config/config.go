// Package config reads and checks a team's settings, from .idemlint.yml or
// from golangci-lint's configuration.
package config

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/finding"
)

// Version is the latest format that this release reads.
const Version = 1

// Config holds the settings as they are written. The zero value is the default.
type Config struct {
	// Version is the format's version. Zero means 1.
	Version int `yaml:"version" json:"version"`
	// Strict reports notes too.
	Strict bool `yaml:"strict" json:"strict"`
	// Jobs says which webhooks and jobs count as on the payment path.
	Jobs Jobs `yaml:"jobs" json:"jobs"`
	// Rules gives, by rule ID, the level of the rule's errors and warnings.
	Rules map[string]finding.Level `yaml:"rules" json:"rules"`
	// Exclude holds patterns of files and folders that get no findings.
	Exclude []string `yaml:"exclude" json:"exclude"`
	// Schema names the SQL files and folders that define the tables.
	Schema []string `yaml:"schema" json:"schema"`
	// Catalog describes the team's own providers, stores and entry points.
	Catalog catalog.Spec `yaml:"catalog" json:"catalog"`
}

// Jobs is a value of the jobs setting.
type Jobs string

// The values. None means PaymentJobs.
const (
	PaymentJobs Jobs = "payments"
	AllJobs     Jobs = "all"
)

// Source is a checked Config and where it came from.
type Source struct {
	Config
	// File is empty for settings that a driver passed in.
	File string
	// Dir is the folder that paths are relative to.
	Dir string

	lines lineIndex
}

// Inline checks settings that a driver passed in. Their paths are relative to dir.
func Inline(c Config, dir string, ruleIDs []string) (*Source, error) {
	s := &Source{Config: c, Dir: dir}
	return s, s.normalise(ruleIDs)
}

// Errorf describes a fault in the value that is written as text under key.
func (s *Source) Errorf(key, text, format string, args ...any) error {
	place := "idemlint settings"
	if s.File != "" {
		place = fmt.Sprintf("%s:%d", s.File, s.lines.find(key, text))
	}
	return fmt.Errorf("%s: %s: %w", place, key, fmt.Errorf(format, args...))
}

// normalise checks all that needs no look at the disk, and gives each value one spelling.
func (s *Source) normalise(ruleIDs []string) error {
	if err := s.checkVersion(); err != nil {
		return err
	}

	jobs := Jobs(strings.ToLower(string(s.Jobs)))
	if jobs != "" && jobs != PaymentJobs && jobs != AllJobs {
		return s.Errorf("jobs", string(s.Jobs), "unknown value %q; use %s or %s", s.Jobs, PaymentJobs, AllJobs)
	}
	s.Jobs = jobs
	levels := map[string]finding.Level{}
	for _, written := range slices.Sorted(maps.Keys(s.Rules)) {
		id, level := strings.ToLower(written), finding.Level(strings.ToLower(string(s.Rules[written])))
		switch {
		case !slices.Contains(ruleIDs, id):
			return s.Errorf("rules", written, "unknown rule %q; the rules are %s", written, strings.Join(ruleIDs, ", "))
		case level.Rank() < 0:
			return s.Errorf("rules", written, "unknown level %q for %s; use error, warning, note or off", s.Rules[written], id)
		case levels[id] != "":
			return s.Errorf("rules", written, "%s is listed twice", id)
		}
		levels[id] = level
	}
	s.Rules = levels

	for _, written := range s.Exclude {
		pattern := cleanPath(written)
		if written == "" || !doublestar.ValidatePattern(pattern) {
			return s.Errorf("exclude", written, "%q is not a valid pattern", written)
		}
		if !filepath.IsLocal(pattern) {
			return s.Errorf("exclude", written, "%q must be a relative path inside %s", written, s.Dir)
		}
	}
	return nil
}

func (s *Source) checkVersion() error {
	if s.Version > Version {
		return s.Errorf("version", "", "format %d needs a newer idemlint; this one reads format %d", s.Version, Version)
	}
	if s.Version < 0 {
		return s.Errorf("version", "", "there is no format %d; use %d", s.Version, Version)
	}
	return nil
}

// cleanPath accepts "./legacy/" and `legacy\v1` as people write them.
func cleanPath(written string) string {
	return path.Clean(strings.ReplaceAll(written, `\`, "/"))
}
