# MongoDB, Redis, process memory, and stores whose operations are not modelled.
types:
  - {name: go.mongodb.org/mongo-driver/mongo.SessionContext, is: context}
  - {name: go.mongodb.org/mongo-driver/mongo.Session, is: connection}
  - name: "{go.mongodb.org/mongo-driver/mongo.ErrNoDocuments,github.com/redis/go-redis.Nil,github.com/go-redis/redis.Nil,gopkg.in/mgo.ErrNotFound,github.com/globalsign/mgo.ErrNotFound}"
    is: missing-error
  - {name: "go.mongodb.org/mongo-driver/mongo.{WriteException,ServerError}", is: driver-error}
  # go-redis declares Nil as a constant.
  - {name: "redis: nil", is: missing-text}

functions:
  - {name: "{go.mongodb.org/mongo-driver/mongo.Database.Collection,gopkg.in/mgo.Database.C}", does: query, table: arg1}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.FindOne, does: query, verb: read, where: arg2, traits: [runs, one, document]}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.Find, does: query, verb: read, where: arg2, traits: [runs, document]}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.CountDocuments, does: query, verb: count, where: arg2, traits: [runs, document]}
  - {name: "go.mongodb.org/mongo-driver/mongo.Collection.{InsertOne,InsertMany}", does: query, verb: insert, set: arg2, traits: [runs, document]}
  - {name: "go.mongodb.org/mongo-driver/mongo.Collection.{UpdateOne,UpdateMany,UpdateByID,ReplaceOne}", does: query, verb: update, where: arg2, set: arg3, traits: [runs, document]}
  - {name: "go.mongodb.org/mongo-driver/mongo.Collection.{FindOneAndUpdate,FindOneAndReplace}", does: query, verb: update, where: arg2, set: arg3, traits: [runs, one, document]}
  - {name: "go.mongodb.org/mongo-driver/mongo.Collection.{DeleteOne,DeleteMany}", does: query, verb: delete, where: arg2, traits: [runs, document]}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.FindOneAndDelete, does: query, verb: delete, where: arg2, traits: [runs, one, document]}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.BulkWrite, does: query, value: arg2, traits: [runs, document, batch]}
  - {name: "go.mongodb.org/mongo-driver/mongo.New{InsertOne,UpdateOne,UpdateMany,ReplaceOne,DeleteOne,DeleteMany}Model", does: query}
  - {name: "go.mongodb.org/mongo-driver/mongo.{InsertOne,UpdateOne,UpdateMany,ReplaceOne,DeleteOne,DeleteMany}Model.{SetHint,SetCollation,SetArrayFilters,SetSort}", does: query, traits: [mutates]}
  # A model is filled by its setters, or as a struct.
  - {name: "go.mongodb.org/mongo-driver/mongo.InsertOneModel.{Set,}Document", does: query, verb: insert, set: arg1, traits: [document, mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{UpdateOne,UpdateMany,ReplaceOne}Model.{Set,}Filter", does: query, verb: update, where: arg1, traits: [document, mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{UpdateOne,UpdateMany,ReplaceOne}Model.{Set,}{Update,Replacement}", does: query, verb: update, set: arg1, traits: [document, mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{UpdateOne,UpdateMany,ReplaceOne}Model.{Set,}Upsert", does: query, value: arg1, text: "true", traits: [overwrites, mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{DeleteOne,DeleteMany}Model.{Set,}Filter", does: query, verb: delete, where: arg1, traits: [document, mutates]}
  - {name: go.mongodb.org/mongo-driver/mongo/options.*.SetUpsert, does: query, value: arg1, text: "true", traits: [overwrites, mutates]}
  # options.After is 1.
  - {name: go.mongodb.org/mongo-driver/mongo/options.*.SetReturnDocument, does: query, value: arg1, text: "1", traits: [returns-new, mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo/options.*.{SetUnique}", does: query, value: arg1, text: "true", traits: [unique, mutates]}
  - {name: go.mongodb.org/mongo-driver/mongo/options.*.SetExpireAfterSeconds, does: query, expiry: arg1, traits: [mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo/options.{*,*.*}", does: query, traits: [mutates]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{SingleResult,Cursor}.Decode", does: outcome, into: arg1}
  - {name: go.mongodb.org/mongo-driver/mongo.Cursor.All, does: outcome, into: arg2}
  - {name: "go.mongodb.org/mongo-driver/mongo.{SingleResult.Err,Cursor.Next,Cursor.Err,UpdateResult.ModifiedCount,DeleteResult.DeletedCount,BulkWriteResult.InsertedCount,BulkWriteResult.ModifiedCount,BulkWriteResult.DeletedCount}", does: outcome}
  - {name: "go.mongodb.org/mongo-driver/mongo.{UpdateResult,BulkWriteResult}.{UpsertedCount,UpsertedID}", does: outcome, traits: [inserted]}
  - {name: "go.mongodb.org/mongo-driver/mongo.{UpdateResult,BulkWriteResult}.MatchedCount", does: outcome, traits: [seen]}
  - {name: "{go.mongodb.org/mongo-driver/mongo.IsDuplicateKeyError,gopkg.in/mgo.IsDup}", does: error-is, text: conflict-error}
  - {name: go.mongodb.org/mongo-driver/mongo.Session.WithTransaction, does: transaction, traits: [outermost]}
  - {name: go.mongodb.org/mongo-driver/mongo.Session.StartTransaction, does: begin, traits: [outermost], signature: "StartTransaction([]*go.mongodb.org/mongo-driver/mongo/options.TransactionOptions) error"}
  - {name: go.mongodb.org/mongo-driver/mongo.Session.CommitTransaction, does: commit, signature: "CommitTransaction(context.Context) error"}
  - {name: go.mongodb.org/mongo-driver/mongo.Session.AbortTransaction, does: rollback, signature: "AbortTransaction(context.Context) error"}
  - {name: "go.mongodb.org/mongo-driver/mongo.{WithSession,Client.UseSession,Client.UseSessionWithOptions,NewSessionContext}", does: session}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.Indexes, does: query}
  - {name: "go.mongodb.org/mongo-driver/mongo.IndexView.{CreateOne,CreateMany}", does: unique, value: arg2}
  - {name: "gopkg.in/mgo.Collection.{Find,FindId}", does: query, verb: read, where: arg1, traits: [document]}
  - {name: gopkg.in/mgo.Query.One, does: query, into: arg1, traits: [runs, one]}
  - {name: gopkg.in/mgo.Collection.Insert, does: query, verb: insert, set: arg1, traits: [runs, document]}
  - {name: "gopkg.in/mgo.Collection.{Update,UpdateId,UpdateAll}", does: query, verb: update, where: arg1, set: arg2, traits: [runs, document]}

  # go-redis takes a context from v8 on.
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.SetNX", does: query, verb: insert, key: arg2, value: arg3, expiry: arg4, traits: [runs, ignores, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{HSetNX,SAdd}", does: query, verb: insert, table: arg2, key: arg3, traits: [runs, ignores, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Set,SetEx,SetEX}", does: query, verb: insert, key: arg2, value: arg3, expiry: arg4, traits: [runs, overwrites, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{HSet,HMSet,ZAdd}", does: query, verb: insert, table: arg2, key: arg3, traits: [runs, overwrites, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.Get", does: query, verb: read, key: arg2, traits: [runs, one, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.HGet", does: query, verb: read, table: arg2, key: arg3, traits: [runs, one, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.Exists", does: query, verb: count, key: arg2, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{HExists,SIsMember}", does: query, verb: count, table: arg2, key: arg3, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Del,Unlink}", does: query, verb: delete, key: arg2, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.GetDel", does: query, verb: delete, key: arg2, traits: [runs, one, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{HDel,SRem}", does: query, verb: delete, table: arg2, key: arg3, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Incr,IncrBy,IncrByFloat,Decr,DecrBy,HIncrBy,HIncrByFloat,ZIncrBy}", does: query, verb: increment, key: arg2, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.Expire", does: option, key: arg2, expiry: arg3, traits: [runs, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{LPush,RPush}", does: publish, text: Redis}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.XAdd", does: publish, text: Redis Streams}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.XReadGroup", does: consume, text: Redis Streams, value: last.NoAck}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{XAutoClaim,XClaim}", does: consume, text: Redis Streams}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{XAck,XAckDel}", does: respond, value: =200}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{EvalSha,Do}", does: unreadable}
  # A script stands for its text.
  - {name: "github.com/{redis/go-redis,go-redis/redis}.NewScript", does: same, value: arg1}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.Eval", does: script, sql: arg2, key: arg3, text: redis-command, traits: [context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.Script.{Run,Eval,EvalSha}", does: script, sql: recv, key: arg3, text: redis-command, traits: [context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.SetArgs", does: query, verb: insert, key: arg2, value: arg4.Mode, text: NX, expiry: arg4.TTL, traits: [runs, ignores, one, context]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Pipelined,TxPipelined}", does: transaction}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Pipeline,TxPipeline}", does: begin}
  # Redis refuses the writes if a watched key has changed since it was read.
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.Watch", does: transaction, traits: [serializable]}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.{Pipeliner,Pipeline}.Exec", does: commit}
  - {name: "github.com/{redis/go-redis,go-redis/redis}.*.{Result,Err,Val,Bytes,Int,Int64,Bool}", does: outcome}
  - {name: "{github.com/bsm/redislock.Client.Obtain,github.com/bsm/redislock.Obtain,github.com/go-redsync/redsync.Mutex.Lock,github.com/go-redsync/redsync.Mutex.LockContext}", does: lock}
  - {name: "{github.com/bsm/redislock.Lock.Release,github.com/go-redsync/redsync.Mutex.Unlock,github.com/go-redsync/redsync.Mutex.UnlockContext}", does: unlock}

  - {name: sync.Map.Load, does: query, verb: read, key: arg1, traits: [runs, memory]}
  - {name: sync.Map.Store, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, memory, overwrites]}
  - {name: sync.Map.LoadOrStore, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, memory, ignores, seen]}
  - {name: "sync.Map.{Delete,LoadAndDelete}", does: query, verb: delete, key: arg1, traits: [runs, memory]}
  - {name: "github.com/{patrickmn/go-cache,hashicorp/golang-lru,hashicorp/golang-lru/expirable}.*.{Get,Contains}", does: query, verb: read, key: arg1, traits: [runs, memory]}
  - {name: "github.com/{patrickmn/go-cache,hashicorp/golang-lru,hashicorp/golang-lru/expirable}.*.{Set,SetDefault,Add}", does: query, verb: insert, key: arg1, value: arg2, traits: [runs, memory, overwrites]}
  - {name: github.com/patrickmn/go-cache.*.Add, does: query, verb: insert, key: arg1, value: arg2, traits: [runs, memory]}

  - name: "cloud.google.com/go/{firestore,datastore,spanner}.*.{Get,GetAll,Set,Create,Add,Update,Put,Delete,Apply,Next,ReadRow,BufferWrite}"
    does: unreadable
  - {name: cloud.google.com/go/spanner.Client.ReadWriteTransaction, does: transaction}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.{Query,Scan,BatchWriteItem,BatchGetItem,TransactGetItems,ExecuteStatement}{,WithContext}", does: unreadable}
  - {name: "{go.etcd.io/bbolt.Bucket,github.com/dgraph-io/badger.Txn,github.com/gocql/gocql.Query}.{Get,Put,Set,Delete,Do,Exec,Scan,ScanCAS}", does: unreadable}
  - {name: "{go.etcd.io/bbolt.DB,github.com/dgraph-io/badger.DB}.{Update,View}", does: run}
