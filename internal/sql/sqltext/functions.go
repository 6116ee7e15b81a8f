package sqltext

import (
	"strings"

	"github.com/idemlint/idemlint/internal/sql/sqltoken"
)

var (
	// keywords cannot be bare column or function names inside an expression.
	keywords = wordSet(`all and any array as asc between by case collate cross default desc distinct div else escape
		exists false filter from full glob group having ilike in inner interval is isnull join like limit natural not
		notnull null on or order outer over regexp select set similar some then to true using when where with within`)

	clockWords     = wordSet(`current_timestamp current_date current_time localtimestamp localtime utc_timestamp`)
	dateWords      = wordSet(`current_date curdate utc_date date`)
	clockFunctions = wordSet(`now clock_timestamp statement_timestamp transaction_timestamp timeofday sysdate curdate
		curtime utc_timestamp utc_date current_timestamp`)
	freshFunctions = wordSet(`gen_random_uuid gen_random_bytes uuid_generate_v1 uuid_generate_v1mc uuid_generate_v4
		uuid_generate_v7 uuidv4 uuidv7 uuid uuid_v4 uuid_v7 uuid_short nextval random rand randomblob random_bytes unique_rowid`)
	aggregates = wordSet(`count sum total avg min max bool_and bool_or every bit_and bit_or array_agg string_agg
		group_concat json_agg jsonb_agg json_object_agg jsonb_object_agg json_arrayagg json_group_array`)

	// transparentFunctions keep the identity of their first argument.
	transparentFunctions = wordSet(`coalesce ifnull lower upper trim btrim date datetime json_extract json_unquote`)
	// idempotentFunctions give the same result when applied to their own result.
	idempotentFunctions = wordSet(`coalesce ifnull nullif greatest least max min lower upper trim btrim ltrim rtrim abs
		round floor ceil ceiling cast date date_trunc array_remove jsonb_set json_set json_insert json_replace
		json_remove json_patch json_merge_patch jsonb_strip_nulls json_extract to_jsonb json`)

	// otherBuiltins are the remaining functions that change no row.
	otherBuiltins = wordSet(`if iif row values extract length char_length substr substring left right replace concat
		lpad rpad split_part strpos instr regexp_replace json_value array_append array_to_string
		concat_ws format position md5 sha2 sha256 digest encode decode hex crc32 hashtext hashtextextended mod power
		to_char to_date to_timestamp date_part date_add date_sub date_format make_interval timezone age datetime time
		julianday strftime unixepoch unix_timestamp from_unixtime version sqlite_version database schema user
		current_database current_schema current_setting set_config connection_id pg_backend_pid pg_sleep sleep
		txid_current pg_current_xact_id pg_is_in_recovery pg_database_size pg_total_relation_size pg_relation_size
		pg_size_pretty pg_get_serial_sequence to_regclass last_insert_id last_insert_rowid lastval currval changes
		total_changes row_count found_rows is_free_lock is_used_lock unnest generate_series array_length cardinality
		string_to_array to_json row_to_json json_build_object jsonb_build_object json_build_array jsonb_build_array
		json_object json_array json_each json_each_text json_tree json_table jsonb_each jsonb_each_text
		json_array_elements jsonb_array_elements json_array_elements_text jsonb_array_elements_text jsonb_object_keys
		json_to_recordset jsonb_to_recordset json_populate_recordset jsonb_populate_recordset regexp_split_to_table
		to_tsquery plainto_tsquery websearch_to_tsquery pragma_table_info pragma_index_list pragma_index_info
		pg_advisory_lock_shared pg_advisory_xact_lock_shared pg_try_advisory_lock_shared
		pg_try_advisory_xact_lock_shared pg_advisory_unlock_shared`)

	// A shared lock excludes no other holder, so those are not listed.
	advisoryFunctions = map[string]Advisory{
		"pg_advisory_lock": Lock, "pg_advisory_xact_lock": TransactionLock,
		"pg_try_advisory_lock": TryLock, "pg_try_advisory_xact_lock": TryTransactionLock, "get_lock": TryLock,
		"pg_advisory_unlock": Unlock, "pg_advisory_unlock_all": Unlock, "release_lock": Unlock, "release_all_locks": Unlock,
	}
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func isBuiltin(t token) bool {
	name := t.Name()
	return t.Qualifier == "sqlc" || advisoryFunctions[name] != NoAdvisory || clockFunctions[name] || freshFunctions[name] ||
		aggregates[name] || transparentFunctions[name] || idempotentFunctions[name] || otherBuiltins[name]
}

// callsUnknown reports whether l may call a function of the application's,
// which could do anything. Subqueries are judged when they are read.
func callsUnknown(l tokens) bool {
	for i, t := range l {
		isType := l.At(i-1).Is("::", "as")
		hidesCall := t.Kind == sqltoken.Hole && (l.At(i+1).Kind == sqltoken.Parens || len(l) == 1)
		if hidesCall || isCall(l[i:]) && !isType && !isBuiltin(t) {
			return true
		}
		if len(t.Items) > 1 && !isSubquery(t) && callsUnknown(t.Items) {
			return true
		}
	}
	return false
}

func advisory(l tokens) Advisory {
	found := NoAdvisory
	l.Walk(func(rest tokens) {
		if !isCall(rest) || found != NoAdvisory {
			return
		}
		found = advisoryFunctions[rest[0].Name()]
		if args := rest[1].Items; rest.Starts("get_lock") && args.At(len(args)-2).Is("-") {
			found = Lock // a negative timeout waits for ever
		}
	})
	return found
}
