# go-zero: its answers, its own sqlx, and its Redis client.
types:
  - {name: "github.com/zeromicro/go-zero/core/stores/{sqlx,sqlc}.ErrNotFound", is: missing-error}

functions:
  - {name: "github.com/zeromicro/go-zero/rest/httpx.{Parse,ParseJsonBody,ParseForm}", does: decode, value: arg1, into: arg2}
  - {name: "github.com/zeromicro/go-zero/rest/httpx.{Ok,OkJson,OkJsonCtx}", does: respond, value: =200}
  - {name: "github.com/zeromicro/go-zero/rest/httpx.WriteJson{,Ctx}", does: respond, value: arg3, traits: [context]}
  # An error is answered with 400, unless the program installs a handler of its own.
  - {name: "github.com/zeromicro/go-zero/rest/httpx.Error{,Ctx}", does: respond, value: =400}

  - {name: "github.com/zeromicro/go-zero/core/stores/sqlx.{Session,SqlConn}.Exec{,Ctx}", does: query, sql: arg2, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlx.{Session,SqlConn}.QueryRow{,Partial}{,Ctx}", does: query, into: arg2, sql: arg3, traits: [runs, one, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlx.{Session,SqlConn}.QueryRows{,Partial}{,Ctx}", does: query, into: arg2, sql: arg3, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/{sqlx.SqlConn,sqlc.CachedConn}.Transact{,Ctx}", does: transaction}
  - {name: github.com/zeromicro/go-zero/core/stores/sqlx.NewSqlConnFromSession, does: same, value: arg1}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlc.CachedConn.ExecNoCache{,Ctx}", does: query, sql: arg2, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlc.CachedConn.QueryRow{,Partial}NoCache{,Ctx}", does: query, into: arg2, sql: arg3, traits: [runs, one, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlc.CachedConn.QueryRows{,Partial}NoCache{,Ctx}", does: query, into: arg2, sql: arg3, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlc.CachedConn.Exec{,Ctx}", does: run}
  - {name: "github.com/zeromicro/go-zero/core/stores/sqlc.CachedConn.QueryRow{,Index}{,Ctx}", does: unreadable}

  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Setnx{,Ex}{,Ctx}", does: query, verb: insert, key: arg2, value: arg3, expiry: arg4, traits: [runs, ignores, context, seconds]}
  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Set{,ex}{,Ctx}", does: query, verb: insert, key: arg2, value: arg3, expiry: arg4, traits: [runs, overwrites, context, seconds]}
  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Get{,Ctx}", does: query, verb: read, key: arg2, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Exists{,Ctx}", does: query, verb: count, key: arg2, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Del{,Ctx}", does: query, verb: delete, key: arg2, traits: [runs, context]}
  - {name: "github.com/zeromicro/go-zero/core/stores/redis.Redis.Incr{,by}{,Ctx}", does: query, verb: increment, key: arg2, traits: [runs, context]}
