package workspace_test

import (
	"go/build"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idemlint/idemlint/internal/workspace"
)

const files = `
-- go.work --
go 1.26
use (
	./shop
	./shop/nested
)
-- shop/go.mod --
module example.com/shop
-- shop/shop.go --
package shop
import _ "example.com/shop/billing"
-- shop/shop_test.go --
package shop
import _ "example.com/shop/fakes"
-- shop/tools.go --
//go:build tools

package shop
import _ "example.com/shop/tagged"
-- shop/cmd/main.go --
package main
import _ "example.com/shop/store"
import _ "example.com/shop/billing"
-- shop/billing/billing.go --
package billing
-- shop/billing/slow_test.go --
//go:build !fast

package billing
-- shop/store/store.go --
package store
-- shop/store/store_test.go --
package store_test
-- shop/fakes/fakes.go --
package fakes
-- shop/tagged/tagged.go --
package tagged
-- shop/testdata/fixture.go --
package fixture
import _ "example.com/shop/fakes"
-- shop/nested/go.mod --
module example.com/nested
-- shop/nested/nested.go --
package nested
import _ "example.com/shop"
`

func unpack(t *testing.T) (shop, nested workspace.Module) {
	t.Helper()
	dir := t.TempDir()
	archive, err := txtar.FS(txtar.Parse([]byte(files)))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	return workspace.Module{Path: "example.com/shop", Dir: filepath.Join(dir, "shop")},
		workspace.Module{Path: "example.com/nested", Dir: filepath.Join(dir, "shop", "nested")}
}

func TestScan(t *testing.T) {
	shop, _ := unpack(t)
	want := workspace.Layout{
		Imported: []string{"example.com/shop/billing", "example.com/shop/store"},
		Roots:    []string{"example.com/shop", "example.com/shop/fakes", "example.com/shop/tagged"},
		Tested:   []string{"example.com/shop"},

		SeveralRoots: true,
		Shared:       []string{"example.com/shop/billing"},
		SendsApart:   true,
	}
	if got := workspace.Scan(shop, func(*build.Package) bool { return true }); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMainModules(t *testing.T) {
	shop, nested := unpack(t)
	for setting, want := range map[string][]workspace.Module{
		"":                                       {shop, nested},
		"off":                                    {shop},
		filepath.Join(shop.Dir, "..", "go.work"): {shop, nested},
	} {
		t.Setenv("GOWORK", setting)
		if got, err := workspace.MainModules(filepath.Join(shop.Dir, "billing")); err != nil || !slices.Equal(got, want) {
			t.Errorf("GOWORK=%s: got %v, %v; want %v", setting, got, err, want)
		}
	}
}
