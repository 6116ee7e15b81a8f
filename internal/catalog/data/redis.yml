# Redis clients that take a command as words. The entries named redis-command describe the commands,
# and number the words after the first. One that ends in _NX stands for its command with that option.
types:
  - {name: "{github.com/gomodule/redigo/redis.ErrNil,github.com/garyburd/redigo/redis.ErrNil,github.com/redis/rueidis.Nil,github.com/valkey-io/valkey-go.Nil}", is: missing-error}

functions:
  - {name: redis-command.SET, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, overwrites]}
  - {name: redis-command.SET_NX, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, ignores, one]}
  - {name: redis-command.SETEX, does: query, verb: insert, key: arg1, expiry: arg2, value: arg3, traits: [runs, overwrites, seconds]}
  - {name: redis-command.SETNX, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, ignores]}
  - {name: "redis-command.{HSETNX,SADD}", does: query, verb: insert, table: arg1, key: arg2, traits: [runs, ignores]}
  - {name: "redis-command.{HSET,HMSET}", does: query, verb: insert, table: arg1, key: arg2, traits: [runs, overwrites]}
  - {name: redis-command.GET, does: query, verb: read, key: arg1, traits: [runs, one]}
  - {name: redis-command.HGET, does: query, verb: read, table: arg1, key: arg2, traits: [runs, one]}
  - {name: redis-command.EXISTS, does: query, verb: count, key: arg1, traits: [runs]}
  - {name: "redis-command.{HEXISTS,SISMEMBER}", does: query, verb: count, table: arg1, key: arg2, traits: [runs]}
  - {name: "redis-command.{DEL,UNLINK}", does: query, verb: delete, key: arg1, traits: [runs]}
  - {name: "redis-command.{HDEL,SREM}", does: query, verb: delete, table: arg1, key: arg2, traits: [runs]}
  - {name: "redis-command.{INCR,INCRBY,INCRBYFLOAT,DECR,DECRBY,HINCRBY,ZINCRBY}", does: query, verb: increment, key: arg1, traits: [runs]}
  - {name: redis-command.EXPIRE, does: option, key: arg1, expiry: arg2, traits: [runs, seconds]}
  - {name: redis-command.PEXPIRE, does: option, key: arg1, traits: [runs]}

  - {name: "github.com/{gomodule,garyburd}/redigo/redis.Conn.{Do,Send}", does: command, text: redis-command, value: arg1}
  - {name: "github.com/gomodule/redigo/redis.{DoContext,DoWithTimeout}", does: command, text: redis-command, value: arg3}
  - {name: "github.com/{gomodule,garyburd}/redigo/redis.Script.{Do,DoContext}", does: unreadable}
  - {name: "github.com/{gomodule,garyburd}/redigo/redis.{String,Bytes,Bool,Int,Int64,Uint64}", does: reply}

  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}.*.Do", does: command, text: redis-command, value: arg2}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}.*.{DoMulti,DoCache,Exec}", does: unreadable}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.{Builder.*,SetValue.Nx}", does: command-word}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.*.{Key,Value,Field,Member,Increment,Decrement,Seconds}", does: command-word, value: arg1}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.*.ExSeconds", does: command-word, text: EX, value: arg1}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.*.PxMilliseconds", does: command-word, text: PX, value: arg1}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.*.{Ex,Px}", does: command-word, text: DURATION, value: arg1}
  - {name: "github.com/{redis/rueidis,valkey-io/valkey-go}/internal/cmds.*.Build", does: same, value: recv}
  - {name: "github.com/{redis/rueidis.RedisResult,valkey-io/valkey-go.ValkeyResult}.{Error,AsBool,AsInt64,AsBytes,ToBool,ToInt64,ToString}", does: outcome}
  - {name: "github.com/{redis/rueidis.IsRedisNil,valkey-io/valkey-go.IsValkeyNil}", does: error-is, text: missing-error}
