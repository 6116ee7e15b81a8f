package schema

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	sqlExtension = regexp.MustCompile(`(?i)\.(sql|psql|pgsql|mysql|ddl)(\.(tmpl|tpl|gotmpl|template))?$`)
	// testsOrDocs matches names such as e2e, test-fixtures, testutil and schema_test.
	testsOrDocs = regexp.MustCompile(`(?i)(^|[._-])(test(s|ing|data|db|utils?|helpers?|support)?|fixtures?|e2e|docs?|documentation)($|[._-])`)

	dependencyFolders = []string{"vendor", "node_modules"}
	// toolFolders are the hidden folders that hold caches and history, which can be large.
	toolFolders = []string{".git", ".hg", ".svn", ".jj", ".cache", ".go", ".gocache", ".idea", ".next", ".terraform", ".venv", ".yarn"}
	// migrationFolders are where a repository keeps migrations outside its Go module.
	migrationFolders = []string{"migrations", "migration", "migrate", "db", "database", "sql", "schema", "prisma", "supabase"}
)

func isSQLFile(name string) bool {
	return !strings.HasSuffix(name, ".go") && sqlExtension.MatchString(name) // most files are Go, which spares them the search
}

func isMigrationFolder(name string) bool {
	return slices.Contains(migrationFolders, strings.ToLower(name))
}

// isForTestsOrDocs spares a migration such as 7_add_ab_test.sql.
func isForTestsOrDocs(name string) bool {
	return testsOrDocs.MatchString(name) && !startsWithVersion.MatchString(strings.ToLower(name))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// search collects the SQL files that may belong to the production schema.
type search struct {
	// strict makes an error of what cannot be read. A database's data folder
	// often sits in the tree, owned by another user, so it is not the default.
	strict bool
	files  []string
	// hidden and metModule say what the search passed over.
	hidden    []string
	metModule bool
	followed  map[string]bool // the targets of links
}

// addTree adds the files below a folder, outside nested modules.
func (s *search) addTree(root string) error { return s.addFolder(root, true) }

// addNested is addTree for a folder that may itself be another module.
func (s *search) addNested(dir string) error { return s.addFolder(dir, false) }

func (s *search) addFolder(dir string, isRoot bool) error {
	entries, err := os.ReadDir(dir)
	isClosed := errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist)
	if err != nil && (s.strict || !isClosed) {
		return err
	}
	if !isRoot && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		s.metModule = true
		return nil
	}
	for _, entry := range entries {
		if err := s.addEntry(dir, entry); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) addEntry(dir string, entry fs.DirEntry) error {
	name := entry.Name()
	isLink := entry.Type() == fs.ModeSymlink
	isCandidate := entry.IsDir() || isLink || isSQLFile(name)
	if !isCandidate || slices.Contains(dependencyFolders, name) || isForTestsOrDocs(name) {
		return nil
	}
	switch path := filepath.Join(dir, name); {
	case name[0] == '.':
		if entry.IsDir() && !slices.Contains(toolFolders, name) {
			s.hidden = append(s.hidden, path)
		}
	case entry.IsDir():
		return s.addFolder(path, false)
	case isLink:
		return s.addLink(path)
	default:
		s.files = append(s.files, path)
	}
	return nil
}

// addLink follows a link to a SQL file or to a folder of migrations. Other
// links may lead to anything, such as the whole disk.
func (s *search) addLink(path string) error {
	target, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil && s.strict && isSQLFile(path):
		return err
	case err != nil || s.followed[target]:
		return nil
	}
	if s.followed == nil {
		s.followed = map[string]bool{}
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case !info.IsDir() && isSQLFile(path):
		s.files = append(s.files, path)
	case info.IsDir() && (isMigrationFolder(filepath.Base(path)) || isMigrationFolder(filepath.Base(target))):
		s.followed[target] = true
		return s.addFolder(path, false)
	}
	return nil
}

// addBeside adds the SQL files in dir itself and in its migration folders.
func (s *search) addBeside(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch {
		case !entry.IsDir():
			err = s.addEntry(dir, entry)
		case isMigrationFolder(entry.Name()):
			err = s.addTree(filepath.Join(dir, entry.Name()))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ancestorsInRepository lists the folders above a module, nearest first, up to
// the root of its git repository. Outside a repository there are none.
func ancestorsInRepository(dir string) []string {
	var ancestors []string
	for !exists(filepath.Join(dir, ".git")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil
		}
		dir = parent
		ancestors = append(ancestors, dir)
	}
	return ancestors
}
