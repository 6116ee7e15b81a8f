package schema

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	versionPattern    = regexp.MustCompile(`\d+([._-]\d+)*`)
	startsWithVersion = regexp.MustCompile(`^v?\d`)
	downFile          = regexp.MustCompile(`^(down|rollback|undo|revert)([._-]v?\d|\.|$)|\.(down|rollback|undo|revert)(\.|$)|^u\d[\d._]*__`)
	downPrefix        = regexp.MustCompile(`^(down|rollback|undo|revert)[_-]`)
	createsTable      = regexp.MustCompile(`(?i)\bcreate\s+table\b`)
	downSuffix        = regexp.MustCompile(`^(.*)([_-])(down|rollback|undo|revert)$`)
	dialectSuffix     = regexp.MustCompile(`(?:^|[._-])(postgres|postgresql|pg|cockroach|mysql|mariadb|sqlite|sqlite3|mssql|clickhouse)(?:\.up)?$`)

	downFolders   = []string{"down", "rollback", "rollbacks", "revert", "undo"}
	baselineFiles = []string{"schema", "init", "structure", "baseline"}
)

// migration is a file's place among the others.
type migration struct {
	file    string
	version []string // numbers without leading zeros
	dialect string
}

// stem is a file's path in lower case, without its extension.
func stem(file string) string { return sqlExtension.ReplaceAllString(strings.ToLower(file), "") }

// withoutDownFiles removes the files that undo a migration.
func withoutDownFiles(files []string) []string {
	present := map[string]bool{}
	for _, file := range files {
		present[stem(file)] = true
	}
	return slices.DeleteFunc(files, func(file string) bool {
		name := stem(file)
		// 7_cool_down.sql is a down file only beside 7_cool.sql or 7_cool_up.sql.
		if m := downSuffix.FindStringSubmatch(name); m != nil && (present[m[1]] || present[m[1]+m[2]+"up"]) {
			return true
		}
		folder, base := path.Split(name)
		if prefix := downPrefix.FindString(base); prefix != "" && (present[folder+base[len(prefix):]] || present[folder+"up"+base[len(prefix)-1:]]) {
			return true
		}
		return downFile.MatchString(base) || slices.Contains(downFolders, path.Base(folder))
	})
}

// undoesByContent tells rollback_keys.sql, which undoes a migration, from
// rollback_log.sql, which is named after a table that it creates.
func undoesByContent(file, text string) bool {
	return downPrefix.MatchString(path.Base(stem(file))) && !createsTable.MatchString(text)
}

// migrationSets groups files into sequences that each run in a known order.
// The paths are slash-separated and sorted.
func migrationSets(files []string) [][]string {
	var sets [][]string
	byFolder := map[string][]migration{}
	for _, file := range files {
		if folder, m, ok := place(file); ok {
			byFolder[folder] = append(byFolder[folder], m)
		} else {
			sets = append(sets, []string{file})
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		migrations := byFolder[folder]
		slices.SortStableFunc(migrations, func(a, b migration) int {
			return slices.CompareFunc(a.version, b.version, compareNumbers)
		})
		sets = append(sets, byDialect(migrations)...)
	}
	return sets
}

// place finds the folder whose sequence a file belongs to. A baseline such as
// schema.sql has no version, and so comes first.
func place(file string) (folder string, m migration, ok bool) {
	folder, name := path.Dir(stem(file)), path.Base(stem(file))
	m = migration{file: file}
	if match := dialectSuffix.FindStringSubmatch(name); match != nil {
		m.dialect, name = match[1], strings.TrimSuffix(name, match[0])
	}
	m.version = version(name)
	if own := path.Base(folder); startsWithVersion.MatchString(own) { // one folder per version, as in Prisma
		// The empty element sorts 1/5_a.sql before 1.1/2_b.sql.
		folder, m.version = path.Dir(folder), slices.Concat(version(own), []string{""}, m.version)
	}
	return folder, m, m.version != nil || slices.Contains(baselineFiles, name)
}

func version(name string) []string {
	var numbers []string
	for number := range strings.FieldsFuncSeq(versionPattern.FindString(name), func(r rune) bool { return r < '0' || r > '9' }) {
		numbers = append(numbers, strings.TrimLeft(number, "0"))
	}
	return numbers
}

func compareNumbers(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// byDialect gives each dialect its own files and those that name none.
func byDialect(migrations []migration) [][]string {
	var dialects []string
	for _, m := range migrations {
		if m.dialect != "" && !slices.Contains(dialects, m.dialect) {
			dialects = append(dialects, m.dialect)
		}
	}
	if dialects == nil {
		dialects = []string{""}
	}
	sets := make([][]string, len(dialects))
	for i, dialect := range dialects {
		for _, m := range migrations {
			if m.dialect == "" || m.dialect == dialect {
				sets[i] = append(sets[i], m.file)
			}
		}
	}
	return sets
}
