package rules_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// misleading are names that would sway a linter that reads names.
var misleading = []string{
	"idempotencyKey", "alreadyProcessed", "verified", "random", "now", "uuid", "dedupe", "lock",
	"claim", "charge", "sendEmail", "eventID", "attempt", "webhook", "retry", "x",
}

func TestRenamingKeepsFindings(t *testing.T) {
	originals := readPrograms(t, *casesDir)
	random := rand.New(rand.NewPCG(*seed, 0))
	var renamed []*program
	for _, p := range originals {
		renamed = append(renamed, p.renamed(random))
	}
	loadPrograms(t, slices.Concat(originals, renamed))
	for i, p := range originals {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			if before, after := p.verdict(t), renamed[i].verdict(t); !slices.Equal(before, after) {
				t.Errorf("findings were %q and are %q in:\n%s", before, after, txtar.Format(renamed[i].Archive))
			}
		})
	}
}

func (p *program) verdict(t *testing.T) (verdict []string) {
	t.Helper()
	for _, f := range p.check(t, p.packages).Findings {
		verdict = append(verdict, fmt.Sprint(p.place(f.Position), " ", f.Rule, "=", f.Level))
	}
	slices.Sort(verdict)
	return verdict
}

var (
	packageClauses = regexp.MustCompile(`(?ms)^(package|import) (\(.*?\)|[^\n]*)`)
	word           = regexp.MustCompile(`\w+`)
)

// renamed gives every unexported identifier a misleading name, on the same line.
// No library can be referred to by one, so this needs no type information.
func (p *program) renamed(random *rand.Rand) *program {
	names := map[string]string{"_": "_", "main": "main", "init": "init"}
	for _, f := range p.Files {
		for _, clause := range packageClauses.FindAllString(string(f.Data), -1) {
			for _, name := range word.FindAllString(clause, -1) {
				names[name] = name
			}
		}
	}
	rename := func(name string) string {
		if token.IsExported(name) || types.Universe.Lookup(name) != nil {
			return name
		}
		if names[name] == "" {
			names[name] = fmt.Sprint(misleading[random.IntN(len(misleading))], len(names))
		}
		return names[name]
	}

	files := slices.Clone(p.Files)
	for i, f := range files {
		if strings.HasSuffix(f.Name, ".go") {
			files[i].Data = replaceIdentifiers(f.Data, rename)
		}
	}
	return &program{name: p.name, Archive: &txtar.Archive{Comment: p.Comment, Files: files}}
}

func replaceIdentifiers(source []byte, replace func(string) string) (result []byte) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, source, nil, 0)
	copied := 0
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		if kind == token.IDENT {
			result = append(append(result, source[copied:file.Offset(pos)]...), replace(text)...)
			copied = file.Offset(pos) + len(text)
		}
	}
	return append(result, source[copied:]...)
}
