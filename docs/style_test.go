// Package docs_test holds the source to those rules of architecture.md that no linter knows.
package docs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnIfDeclaresOnlyWhatItTests(t *testing.T) {
	files, checked := token.NewFileSet(), 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if statement, ok := node.(*ast.IfStmt); ok && statement.Init != nil {
				checked++
				if !declaresWhatItTests(statement) {
					t.Errorf("%s: put this statement on a line of its own", files.Position(statement.Pos()))
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d statements: %v", checked, err)
	}
}

func declaresWhatItTests(statement *ast.IfStmt) bool {
	declaration, ok := statement.Init.(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE {
		return false
	}
	tested := map[string]bool{}
	for node := range ast.Preorder(statement.Cond) {
		if name, ok := node.(*ast.Ident); ok {
			tested[name.Name] = true
		}
	}
	for _, name := range declaration.Lhs {
		if tested[name.(*ast.Ident).Name] {
			return true
		}
	}
	return false
}
