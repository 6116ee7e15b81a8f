package load

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/load/outline"
	disk "github.com/idemlint/idemlint/internal/workspace"
)

// noteMentions reads the pending packages, and tells each import which of its names they may use.
func (l *loader) noteMentions(ctx context.Context) {
	l.walk(ctx, noPackages, func(p *pkg) {
		if p.pending() {
			l.read(p)
			for _, file := range p.files {
				file.outline.MentionAll(p)
			}
		}
	})
}

// declareImports gives the pending packages the types that they import, and passes on each package once it has them.
func (l *loader) declareImports(ctx context.Context, passOn func(*pkg)) {
	if l.memory.restoreDeclarations(l) {
		for _, p := range l.packages {
			passOn(p)
		}
		return
	}
	l.selectDeclarations(ctx)
	l.checkDeclarations(ctx, passOn)
	if l.memory != nil && ctx.Err() == nil {
		l.memory.keepDeclarations(l)
	}
}

// selectDeclarations works down from the pending packages and keeps, of each
// package below, the declarations that something above mentions. A package
// that nothing mentions is not read at all.
func (l *loader) selectDeclarations(ctx context.Context) {
	l.walk(ctx, importersOf, func(p *pkg) {
		if len(p.mentions) > 0 && p.hasCode() {
			l.read(p)
			outlines := make([]*outline.File, len(p.files))
			for i, file := range p.files {
				outlines[i] = file.outline
			}
			for i, text := range outline.Select(outlines, slices.Collect(maps.Keys(p.mentions)), p) {
				if text != nil {
					p.selected = append(p.selected, sourceFile{path: p.files[i].path, text: text})
				}
			}
		}
		if !p.pending() {
			p.files = nil
		}
		for i := range p.files {
			p.files[i].outline = nil
		}
	})
}

// checkDeclarations gives each package the types that its importers see.
func (l *loader) checkDeclarations(ctx context.Context, passOn func(*pkg)) {
	l.walk(ctx, importsOf, func(p *pkg) {
		p.touchesC = len(p.CgoFiles) > 0 || slices.ContainsFunc(p.imports, (*pkg).exportsC)
		if p.hasCode() {
			l.declare(p)
		}
		p.suspect = p.apiErr != nil || slices.ContainsFunc(p.imports, func(q *pkg) bool { return q.suspect })
		passOn(p)
	})
}

// declare carries on past errors: importers may use only the sound part.
func (l *loader) declare(p *pkg) {
	var files []*ast.File
	for _, source := range p.selected {
		text := append([]byte("package "+p.Name+"\n"), source.text...)
		file, err := parser.ParseFile(l.fset, source.path, text, parser.SkipObjectResolution)
		if err != nil && p.apiErr == nil {
			p.apiErr = l.declarationError(source.path, "syntax error")
		}
		files = append(files, file)
	}
	p.selected = nil

	var errs []types.Error
	config := types.Config{
		Importer:         p,
		Sizes:            l.sizes,
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Error:            func(err error) { errs = append(errs, err.(types.Error)) },
	}
	p.api = types.NewPackage(p.ImportPath, p.Name)
	info := &types.Info{}
	if p.touchesC {
		info.Defs = map[*ast.Ident]types.Object{}
	}
	_ = types.NewChecker(&config, l.fset, p.api, info).Files(files) // config.Error has seen it
	if own := p.ownErrors(errs, p.api, info.Defs); len(own) > 0 {
		p.apiErr = cmp.Or(p.apiErr, l.declarationError(l.fset.Position(own[0].Pos).Filename, own[0].Msg))
	}
}

// declarationError gives no line, since the selected text has its own.
func (l *loader) declarationError(file, message string) error {
	if disk.IsNewerThanBinary(l.env.GOVERSION) {
		return fmt.Errorf("%s: %s (the go command is %s, but %s)", file, message, l.env.GOVERSION, disk.RebuildAdvice(l.env.GOVERSION))
	}
	return fmt.Errorf("%s: %s", file, message)
}
