# The query builder of Supabase's client. A call of a database function is not read.
functions:
  - {name: "github.com/supabase-community/{supabase-go,postgrest-go}.Client.From", does: query, table: arg1, traits: [json-names]}
  - {name: "github.com/supabase-community/{supabase-go,postgrest-go}.Client.Rpc", does: unreadable}
  - {name: github.com/supabase-community/postgrest-go.QueryBuilder.Select, does: query, verb: read}
  - {name: github.com/supabase-community/postgrest-go.QueryBuilder.Insert, does: query, verb: insert, set: arg1}
  - {name: github.com/supabase-community/postgrest-go.QueryBuilder.Upsert, does: query, verb: insert, set: arg1, traits: [overwrites]}
  - {name: github.com/supabase-community/postgrest-go.QueryBuilder.Update, does: query, verb: update, set: arg1}
  - {name: github.com/supabase-community/postgrest-go.QueryBuilder.Delete, does: query, verb: delete}
  - {name: "github.com/supabase-community/postgrest-go.FilterBuilder.{Eq,In}", does: query, column: arg1, where: arg2}
  - {name: github.com/supabase-community/postgrest-go.FilterBuilder.Neq, does: query, column: arg1, operator: =<>, where: arg2}
  - {name: github.com/supabase-community/postgrest-go.FilterBuilder.Match, does: query, where: arg1}
  - {name: github.com/supabase-community/postgrest-go.FilterBuilder.Single, does: query, traits: [one]}
  - {name: "github.com/supabase-community/postgrest-go.FilterBuilder.{Order,Limit,Range}", does: query}
  - {name: github.com/supabase-community/postgrest-go.FilterBuilder.ExecuteTo, does: query, into: arg1, traits: [runs]}
  # What these return is JSON text, whose rows are not followed.
  - {name: "github.com/supabase-community/postgrest-go.FilterBuilder.{Execute,ExecuteString}", does: unreadable}
