# SQL drivers, builders and ORMs. link derives entries for ent's generated code.
types:
  - name: "{database/sql.ErrNoRows,github.com/jackc/pgx.ErrNoRows,gorm.io/gorm.ErrRecordNotFound,github.com/jinzhu/gorm.ErrRecordNotFound,github.com/go-pg/pg.ErrNoRows}"
    is: missing-error
  - {name: gorm.io/gorm.ErrDuplicatedKey, is: conflict-error, needs: gorm.io/gorm.Config.TranslateError}
  - {name: "{github.com/mattn/go-sqlite3.ErrConstraint,github.com/mattn/go-sqlite3.ErrConstraintUnique,github.com/mattn/go-sqlite3.ErrConstraintPrimaryKey}", is: conflict-error}
  - name: "{github.com/jackc/pgx/pgconn.PgError,github.com/jackc/pgconn.PgError,github.com/lib/pq.Error,github.com/go-sql-driver/mysql.MySQLError,github.com/mattn/go-sqlite3.Error,modernc.org/sqlite.Error,github.com/uptrace/bun/driver/pgdriver.Error}"
    is: driver-error
  # PostgreSQL refuses to commit once a statement has failed. MySQL and SQLite commit the others.
  - name: "{github.com/lib/pq,github.com/jackc/pgx,github.com/go-pg/pg,gorm.io/driver/postgres,github.com/uptrace/bun/dialect/pgdialect}"
    is: strict-driver
  - name: "{github.com/go-sql-driver/mysql,github.com/mattn/go-sqlite3,modernc.org/sqlite,github.com/glebarez/sqlite,gorm.io/driver/mysql,gorm.io/driver/sqlite,github.com/uptrace/bun/dialect/mysqldialect,github.com/uptrace/bun/dialect/sqlitedialect}"
    is: lenient-driver
  # PostgreSQL, MySQL, SQLite (unique, primary key, any constraint) and MongoDB.
  - {name: "{23505,1062,2067,1555,19,11000,duplicate,unique,already exists,e11000,sqlstate 23505}", is: conflict-text}
  - {name: "{no rows,not found,no documents}", is: missing-text}
  - {name: "{database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx,github.com/jackc/pgx/pgxpool,github.com/uptrace/bun}.Tx", is: transaction}
  - {name: "{gorm.io/gorm.DB,github.com/jinzhu/gorm.DB,github.com/doug-martin/goqu.TxDatabase}", is: transaction}
  - {name: "{database/sql,github.com/jackc/pgx,github.com/jackc/pgx/pgxpool}.Conn", is: connection}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.Session", is: connection}
  - {name: "{database/sql.DB,github.com/jmoiron/sqlx.DB,github.com/jackc/pgx/pgxpool.Pool}", is: pool}
  # database/sql's LevelSerializable and LevelLinearizable, and pgx's Serializable.
  - {name: Isolation, is: isolation, text: "6"}
  - {name: Isolation, is: isolation, text: "7"}
  - {name: IsoLevel, is: isolation, text: serializable}
  - {name: gorm.io/gorm/clause.Locking, is: row-lock}
  - {name: gorm.io/gorm/clause.OnConflict, is: on-conflict}
  - {name: github.com/Masterminds/squirrel.NotEq, is: negation}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.Model", is: model-base}

functions:
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{Exec,Query,Queryx,MustExec,NamedExec,NamedQuery}", does: query, sql: arg1, traits: [runs]}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{Exec,Query,Queryx,MustExec,NamedExec,NamedQuery}Context", does: query, sql: arg2, traits: [runs]}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{QueryRow,QueryRowx}", does: query, sql: arg1, traits: [runs, one]}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{QueryRow,QueryRowx}Context", does: query, sql: arg2, traits: [runs, one]}
  - {name: github.com/jmoiron/sqlx.*.Get, does: query, into: arg1, sql: arg2, traits: [runs, one]}
  - {name: github.com/jmoiron/sqlx.*.GetContext, does: query, into: arg2, sql: arg3, traits: [runs, one]}
  - {name: github.com/jmoiron/sqlx.*.Select, does: query, into: arg1, sql: arg2, traits: [runs]}
  - {name: github.com/jmoiron/sqlx.*.SelectContext, does: query, into: arg2, sql: arg3, traits: [runs]}
  - {name: "{github.com/jmoiron/sqlx.GetContext,github.com/georgysavva/scany/pgxscan.Get,github.com/georgysavva/scany/sqlscan.Get}", does: query, into: arg3, sql: arg4, traits: [runs, one]}
  - {name: "{github.com/jmoiron/sqlx.SelectContext,github.com/georgysavva/scany/pgxscan.Select,github.com/georgysavva/scany/sqlscan.Select}", does: query, into: arg3, sql: arg4, traits: [runs]}
  - {name: github.com/jmoiron/sqlx.NamedExecContext, does: query, sql: arg3, traits: [runs]}
  - {name: github.com/jmoiron/sqlx.*.Rebind, does: same, value: arg1}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{Prepare,Preparex,PrepareNamed}", does: query, sql: arg1}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.*.{Prepare,Preparex,PrepareNamed}Context", does: query, sql: arg2}
  # A prepared statement's text comes from its receiver.
  - {name: "{database/sql.Stmt,github.com/jmoiron/sqlx.Stmt,github.com/jmoiron/sqlx.NamedStmt}.{Exec,Query,Queryx}{,Context}", does: query, sql: recv, traits: [runs]}
  - {name: "{database/sql.Stmt,github.com/jmoiron/sqlx.Stmt,github.com/jmoiron/sqlx.NamedStmt}.{QueryRow,QueryRowx}{,Context}", does: query, sql: recv, traits: [runs, one]}
  - {name: "github.com/jmoiron/sqlx.{Stmt,NamedStmt}.MustExec{,Context}", does: query, sql: recv, traits: [runs]}
  - {name: "github.com/jmoiron/sqlx.{Stmt,NamedStmt}.Get", does: query, into: arg1, sql: recv, traits: [runs, one]}
  - {name: "github.com/jmoiron/sqlx.{Stmt,NamedStmt}.GetContext", does: query, into: arg2, sql: recv, traits: [runs, one]}
  - {name: "github.com/jmoiron/sqlx.{Stmt,NamedStmt}.Select", does: query, into: arg1, sql: recv, traits: [runs]}
  - {name: "github.com/jmoiron/sqlx.{Stmt,NamedStmt}.SelectContext", does: query, into: arg2, sql: recv, traits: [runs]}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.Tx.{Stmt,Stmtx,NamedStmt}", does: query, sql: arg1}
  - {name: "{database/sql,github.com/jmoiron/sqlx}.Tx.{Stmt,Stmtx,NamedStmt}Context", does: query, sql: arg2}
  - {name: "github.com/jackc/pgx{,/pgxpool}.*.{Exec,Query}", does: query, sql: arg2, traits: [runs]}
  - {name: "github.com/jackc/pgx{,/pgxpool}.*.QueryRow", does: query, sql: arg2, traits: [runs, one]}
  - {name: github.com/jackc/pgx.Batch.Queue, does: query, sql: arg1, traits: [runs, queued]}
  - {name: "github.com/jackc/pgx{,/pgxpool}.*.SendBatch", does: outcome, value: arg2, traits: [sends]}
  - {name: "{database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx}.{Row,Rows}.{Scan,StructScan}", does: outcome, into: arg1, signature: "Scan([]any) error"}
  - {name: "github.com/jackc/pgx.BatchResults.{Exec,Query,QueryRow,Close}", does: outcome}
  - name: "{database/sql.Result,database/sql.Rows,github.com/jmoiron/sqlx.Rows,github.com/jackc/pgx.Rows,github.com/jackc/pgx/pgconn.CommandTag,github.com/jackc/pgconn.CommandTag}.{RowsAffected,Next,Err}"
    does: outcome
  - {name: "github.com/jackc/pgx.{CollectOneRow,CollectExactlyOneRow}", does: outcome, value: arg1, traits: [one]}
  - {name: github.com/jackc/pgx.CollectRows, does: outcome, value: arg1}
  - {name: github.com/jackc/pgx.ForEachRow, does: outcome, value: arg1, into: arg2}
  - name: "{database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx,github.com/jackc/pgx/pgxpool,gorm.io/gorm,github.com/jinzhu/gorm,github.com/uptrace/bun}.*.{Begin,BeginTx,Beginx,BeginTxx,MustBegin,MustBeginTx}"
    does: begin
  - name: "{database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx,github.com/jackc/pgx/pgxpool,gorm.io/gorm,github.com/jinzhu/gorm,github.com/uptrace/bun}.*.Commit"
    does: commit
  # An application's interface that has both of these is a transaction too.
  - {name: database/sql.Tx.Commit, does: commit, signature: "Commit() error"}
  - {name: database/sql.Tx.Rollback, does: rollback, signature: "Rollback() error"}
  - {name: github.com/jackc/pgx.Tx.Commit, does: commit, signature: "Commit(context.Context) error"}
  - {name: github.com/jackc/pgx.Tx.Rollback, does: rollback, signature: "Rollback(context.Context) error"}
  - {name: "github.com/jackc/pgx{,.*,/pgxpool.*}.{BeginFunc,BeginTxFunc}", does: transaction}
  - {name: "{gorm.io/gorm.DB.Transaction,github.com/jinzhu/gorm.DB.Transaction,github.com/uptrace/bun.*.RunInTx,xorm.io/xorm.Engine.Transaction}", does: transaction}

  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{WithContext,Session,Debug,Unscoped,Order,Limit,Offset,Preload,Joins,Select,Omit,Group,Distinct,Attrs,Assign,Or}", does: query}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Not", does: query, where: arg1, traits: [negates]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Scopes", does: apply}
  - {name: "github.com/jackc/pgx{,/pgxpool}.*.CopyFrom", does: query, verb: insert, table: arg2, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Model", does: query, model: arg1}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Table", does: query, table: arg1}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Where", does: query, where: arg1}
  - {name: gorm.io/gorm.DB.Clauses, does: query, value: arg1}
  - {name: gorm.io/gorm.DB.Set, does: query, value: arg2, text: FOR UPDATE, traits: [fake-lock]}
  - {name: github.com/jinzhu/gorm.DB.Set, does: query, value: arg2, text: FOR UPDATE, traits: [locks]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Raw", does: query, sql: arg1}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Exec", does: query, sql: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{First,Take,Last}", does: query, verb: read, model: arg1, into: arg1, where: arg2, traits: [runs, one]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{Find,Scan}", does: query, verb: read, model: arg1, into: arg1, where: arg2, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Pluck", does: query, verb: read, into: arg2, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Count", does: query, verb: count, into: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{Create,CreateInBatches}", does: query, verb: insert, method: =BeforeCreate, model: arg1, set: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.Association.{Append,Replace}", does: unreadable}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.FirstOrCreate", does: query, verb: insert, model: arg1, set: arg1, into: arg1, where: arg2, traits: [runs, ignores]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Save", does: query, verb: save, model: arg1, set: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{Update,UpdateColumn}", does: query, verb: update, set: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{Updates,UpdateColumns}", does: query, verb: update, model: arg1, set: arg1, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.Delete", does: query, verb: delete, model: arg1, where: arg2, traits: [runs]}
  - {name: "{gorm.io/gorm,github.com/jinzhu/gorm}.DB.{Error,RowsAffected}", does: outcome}
  - {name: "{gorm.io/gorm.Expr,github.com/jinzhu/gorm.Expr,github.com/Masterminds/squirrel.Expr,github.com/doug-martin/goqu.L}", does: expression, sql: arg1}
  - {name: gorm.io/gorm/clause.Assignments, does: same, value: arg1}
  # The receiver of a generic function is a blank value of its type argument.
  - {name: gorm.io/gorm.G, does: query, model: recv, value: arg2}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.{Scopes,Or,Limit,Offset,Joins,Preload,Select,Omit,MapColumns,Distinct,Group,Having,Order}", does: query}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Table", does: query, table: arg1}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Where", does: query, where: arg1}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Not", does: query, where: arg1, traits: [negates]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.{First,Take,Last}", does: query, verb: read, model: result, traits: [runs, one]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Find", does: query, verb: read, model: result, traits: [runs]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Scan", does: query, verb: read, into: arg2, traits: [runs]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Count", does: query, verb: count, traits: [runs]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.{Create,CreateInBatches}", does: query, verb: insert, model: arg2, set: arg2, traits: [runs]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.{Update,Updates}", does: query, verb: update, set: arg2, traits: [runs]}
  - {name: "gorm.io/gorm.{Interface,CreateInterface,ChainInterface,ExecInterface}.Delete", does: query, verb: delete, traits: [runs]}
  - {name: gorm.io/gorm.Interface.Raw, does: query, sql: arg1}
  - {name: gorm.io/gorm.Interface.Exec, does: query, sql: arg2, traits: [runs]}
  - {name: "gorm.io/gorm.{SetUpdateOnlyInterface,SetCreateOrUpdateInterface}.{Create,Update}", does: unreadable}

  - {name: github.com/uptrace/bun.*.NewSelect, does: query, verb: read}
  - {name: github.com/uptrace/bun.*.NewInsert, does: query, verb: insert}
  - {name: github.com/uptrace/bun.*.NewUpdate, does: query, verb: update}
  - {name: github.com/uptrace/bun.*.NewDelete, does: query, verb: delete}
  - {name: github.com/uptrace/bun.*.NewRaw, does: query, sql: arg1}
  - {name: github.com/uptrace/bun.SelectQuery.Model, does: query, model: arg1, into: arg1, traits: [mutates]}
  - {name: github.com/uptrace/bun.*.Model, does: query, model: arg1, set: arg1, traits: [mutates]}
  - {name: "github.com/uptrace/bun.*.{Table,TableExpr}", does: query, table: arg1, traits: [mutates]}
  - {name: github.com/uptrace/bun.*.Where, does: query, where: arg1, traits: [mutates]}
  - {name: github.com/uptrace/bun.*.Set, does: query, set: arg1, traits: [mutates]}
  - {name: github.com/uptrace/bun.*.For, does: query, traits: [locks, mutates]}
  - {name: "github.com/uptrace/bun.InsertQuery.{On,Ignore}", does: query, traits: [ignores, mutates]}
  - {name: "github.com/uptrace/bun.*.{WherePK,Column,ColumnExpr,Relation,Order,OrderExpr,Limit,Returning,Join,OmitZero,ExcludeColumn}", does: query, traits: [mutates]}
  - {name: "github.com/uptrace/bun.{Insert,Update,Delete,Raw}Query.Exec", does: query, traits: [runs]}
  - {name: "github.com/uptrace/bun.{Select,Insert,Update,Raw}Query.Scan", does: query, into: arg2, traits: [runs, one]}
  - {name: "github.com/uptrace/bun.SelectQuery.{Count,Exists}", does: query, verb: count, traits: [runs]}
  - {name: "github.com/uptrace/bun.{DB,Tx,IDB}.{Exec,Query}Context", does: query, sql: arg2, traits: [runs]}

  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Cols,AllCols,Desc,Asc,OrderBy,Limit,In,Omit,MustCols,UseBool,Select,Alias,Join,Unscoped,NoAutoCondition,Context}", does: query}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.Session.Begin", does: begin}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.Session.Commit", does: commit}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.Session.Rollback", does: rollback}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.SQL", does: query, sql: arg1}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Exec,Query,QueryString,QueryInterface}", does: query, sql: arg1, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Where,And,ID}", does: query, where: arg1}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.Table", does: query, table: arg1}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.ForUpdate", does: query, traits: [locks]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Incr,Decr}", does: query, verb: increment, column: arg1}
  # The fields that are set in an example row are conditions.
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.Get", does: query, verb: read, model: arg1, into: arg1, where: arg1, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.Find", does: query, verb: read, model: arg1, into: arg1, where: arg2, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Count,Exist}", does: query, verb: count, model: arg1, where: arg1, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.{Insert,InsertOne}", does: query, verb: insert, model: arg1, set: arg1, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.Update", does: query, verb: update, model: arg1, set: arg1, where: arg2, traits: [runs]}
  - {name: "{xorm.io/xorm,github.com/xorm-io/xorm}.*.Delete", does: query, verb: delete, model: arg1, where: arg1, traits: [runs]}

  - {name: "{github.com/Masterminds/squirrel,github.com/Masterminds/squirrel.StatementBuilderType}.Select", does: query, verb: read}
  - {name: "{github.com/Masterminds/squirrel,github.com/Masterminds/squirrel.*,github.com/doug-martin/goqu,github.com/doug-martin/goqu.*}.From", does: query, verb: read, table: arg1}
  - {name: "{github.com/Masterminds/squirrel,github.com/Masterminds/squirrel.*,github.com/doug-martin/goqu,github.com/doug-martin/goqu.*}.Insert", does: query, verb: insert, table: arg1}
  - {name: "{github.com/Masterminds/squirrel,github.com/Masterminds/squirrel.*,github.com/doug-martin/goqu,github.com/doug-martin/goqu.*}.Update", does: query, verb: update, table: arg1}
  - {name: "{github.com/Masterminds/squirrel,github.com/Masterminds/squirrel.*,github.com/doug-martin/goqu,github.com/doug-martin/goqu.*}.Delete", does: query, verb: delete, table: arg1}
  - {name: "github.com/{Masterminds/squirrel,doug-martin/goqu}.*.Where", does: query, where: arg1}
  - {name: "github.com/{Masterminds/squirrel,doug-martin/goqu}.*.{Set,SetMap,Rows}", does: query, set: arg1}
  - {name: "github.com/{Masterminds/squirrel,doug-martin/goqu}.*.{Select,Returning,Order,OrderBy,Limit,Join,LeftJoin,Prepared,PlaceholderFormat,RunWith,ToSql,ToSQL}", does: query}
  - {name: "github.com/Masterminds/squirrel.*.{Column,Columns,Distinct,Options,Offset,GroupBy,Having,InnerJoin,RightJoin,CrossJoin,JoinClause,OrderByClause,MustSql}", does: query}
  - {name: github.com/Masterminds/squirrel.InsertBuilder.Into, does: query, table: arg1}
  - {name: github.com/Masterminds/squirrel.UpdateBuilder.Table, does: query, table: arg1}
  - {name: github.com/Masterminds/squirrel.DeleteBuilder.From, does: query, table: arg1}
  - {name: github.com/Masterminds/squirrel.InsertBuilder.Columns, does: query, verb: insert, column: arg1}
  - {name: github.com/Masterminds/squirrel.InsertBuilder.Values, does: query, set: arg1}
  - {name: github.com/Masterminds/squirrel.InsertBuilder.Suffix, does: query, verb: insert, value: arg1}
  - {name: "github.com/Masterminds/squirrel.*.{QueryRow,QueryRowContext}", does: query, traits: [runs, one]}
  - {name: github.com/Masterminds/squirrel.RowScanner.Scan, does: outcome, into: arg1}
  - {name: github.com/lib/pq.QuoteIdentifier, does: same, value: arg1}
  - {name: github.com/jmoiron/sqlx.Rebind, does: same, value: arg2}
  - {name: github.com/Masterminds/squirrel.*.Suffix, does: query, value: arg1, text: FOR UPDATE, traits: [locks]}
  - {name: "github.com/Masterminds/squirrel.*.{Exec,ExecContext,Query,QueryContext}", does: query, traits: [runs]}
  - {name: github.com/doug-martin/goqu.*.OnConflict, does: query, traits: [ignores]}
  - {name: github.com/doug-martin/goqu.*.ForUpdate, does: query, traits: [locks]}
  - {name: "github.com/doug-martin/goqu.*.{Executor,Offset,GroupBy,Distinct,InnerJoin}", does: query}
  - {name: "github.com/doug-martin/goqu/exec.QueryExecutor.{Exec,ExecContext,Query,QueryContext}", does: query, traits: [runs]}
  - {name: "github.com/doug-martin/{goqu.SelectDataset,goqu/exec.QueryExecutor}.{ScanStruct,ScanStructs,ScanVal,ScanVals}", does: query, into: arg1, traits: [runs]}
  - {name: "github.com/doug-martin/{goqu.SelectDataset,goqu/exec.QueryExecutor}.{ScanStruct,ScanStructs,ScanVal,ScanVals}Context", does: query, into: arg2, traits: [runs]}
  - {name: "github.com/doug-martin/goqu.SelectDataset.{Count,CountContext}", does: query, verb: count, traits: [runs]}
  - {name: "github.com/doug-martin/goqu.{Database,TxDatabase}.{Exec,Query}", does: query, sql: arg1, traits: [runs]}
  - {name: "github.com/doug-martin/goqu.{Database,TxDatabase}.{Exec,Query}Context", does: query, sql: arg2, traits: [runs]}
  - {name: "github.com/doug-martin/goqu.Database.{Begin,BeginTx}", does: begin}
  - {name: "github.com/doug-martin/goqu.TxDatabase.{Commit,Wrap}", does: commit}
  - {name: github.com/doug-martin/goqu.Database.WithTx, does: transaction}

  - {name: database/sql.Named, does: filter, column: arg1, value: arg2, text: "="}
  - {name: "entgo.io/ent/dialect/sql.{FieldEQ,FieldIn}", does: filter, column: arg1, value: arg2, text: "="}
  - {name: "entgo.io/ent/dialect/sql.{FieldNEQ,FieldNotIn}", does: filter, column: arg1, value: arg2, text: "<>"}
  - {name: entgo.io/ent/dialect/sql.FieldIsNull, does: filter, column: arg1, value: =null, text: "="}
  - {name: entgo.io/ent/dialect/sql.FieldNotNull, does: filter, column: arg1, value: =null, text: "<>"}
  - {name: entgo.io/ent/dialect/sql.AndPredicates, does: same, value: arg1}
  - {name: "entgo.io/ent/schema/{field,index}.*", does: query, column: arg1}
  - {name: "entgo.io/ent/schema/{field,index}.*.*", does: query}
  - {name: "entgo.io/ent/schema/{field,index}.*.Unique", does: unique}
