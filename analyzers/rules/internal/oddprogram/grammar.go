package oddprogram

// expressions gives, for each kind of hole, choices without and with further holes.
// None that is computed is constant, since the compiler rejects some constant results.
var expressions = map[string]struct{ plain, nested []string }{
	"string": {
		[]string{`id`, `it.Key`, `""`, `"paid"`, `uuid.NewString()`, `time.Now().String()`, `a.last`},
		[]string{`(id + «string»)`, `fmt.Sprint(«int», «string»)`, `«item».Key`, `pick(«bool», «string», «string»)`, `fmt.Sprint(ctx.Value(item{}.Key))`},
	},
	"int": {
		[]string{`n`, `0`, `7`, `len(list)`, `it.Cents`},
		[]string{`(n + «int»)`, `(n * «int»)`, `counts[«string»]`, `len(«string»)`, `min(n, «int»)`, `pick(«bool», «int», «int»)`},
	},
	"bool": {
		[]string{`err != nil`, `err == nil`, `true`, `false`, `it.Next != nil`, `errors.Is(err, sql.ErrNoRows)`},
		[]string{`n < «int»`, `id == «string»`, `!(«bool»)`, `(«bool» && «bool»)`, `(«bool» || «bool»)`, `(«error») == errDone`},
	},
	"error": {
		[]string{`err`, `errDone`, `error(nil)`, `ctx.Err()`},
		[]string{`errors.Join(«error», «error»)`, `errors.Join(errs...)`, `fmt.Errorf("odd: %w", «error»)`, `«func»(ctx, a, «string», «item»)`, `a.next.Run(ctx, a, «string», «item»)`},
	},
	"item": {
		[]string{`it`, `(item{})`, `a.kept`},
		[]string{`(item{Key: «string», Cents: «int», Next: &it})`, `«item».with(«string»).with(«string»)`, `list[n]`, `(*it.Next)`, `pick(«bool», «item», «item»)`},
	},
}

var assignments = []string{
	`id = «string»`, `n += «int»`, `err = «error»`, `it = «item»`, `it.Next = &it`, `it.Next.Key = «string»`,
	`a.kept, a.last = «item», «string»`, `list = append(list, «item», «item»)`, `list = append(list[:n], list...)`,
	`list[0], list[n] = list[n], list[0]`, `copy(list, list[1:])`, `errs = append(errs, «error»)`,
	`counts[«string»]++`, `delete(counts, «string»)`, `clear(counts)`, `it.Extra = «item»`, `it.Extra = list`,
	`it.Pair[n&1] = «string»`, `ctx = context.WithValue(ctx, «string», «item»)`, `a.next = stepFunc(«func»)`,
	`a.next = wrapper{a.next}`, `err = json.Unmarshal([]byte(«string»), &it)`, `ch <- «item»`, `it = <-ch`,
	`sort.Slice(list, func(i, j int) bool { return list[i].Cents < list[j].Cents })`,
	`slices.SortFunc(list, func(x, y item) int { return x.Cents - «int» })`,
	`list = apply(list, func(x item) item { return x.with(«string») })`,
	"for i := range list {\nfor j := i; j > 0 && list[j].Cents < list[j-1].Cents; j-- {\nlist[j], list[j-1] = list[j-1], list[j]\n}\n}",
	"if «bool» {\nreturn «error»\n}", "if «bool» {\npanic(«error»)\n}",
}

var effects = []string{
	`err = «func»(ctx, a, «string», «item»)`, `_ = «func»(ctx, a, id, it)`, `defer «func»(ctx, a, id, «item»)`,
	`go «func»(ctx, a, «string», it)`, `err = runner.Run(a.next, ctx, a, id, it)`,
	"{\nrun := a.next.Run\nerr = run(ctx, a, id, «item»)\n}",
	`_, err = a.db.Exec("UPDATE wallets SET cents = cents + $2 WHERE id = $1", «string», «int»)`,
	`_, err = a.db.ExecContext(ctx, "INSERT INTO seen (id) VALUES ($1)", «string»)`,
	`_, err = a.db.Exec("DELETE FROM " + «string» + " WHERE id = $2")`, `_, err = a.db.Exec(«string»)`,
	`err = a.db.QueryRow("SELECT id, cents FROM wallets WHERE id = $1", «string»).Scan(&it.Key, &n)`,
	"if result, err := a.db.Exec(\"INSERT INTO seen (id) VALUES ($1) ON CONFLICT DO NOTHING\", «string»); err == nil {\nif rows, _ := result.RowsAffected(); rows == 0 {\nreturn nil\n}\n}",
	"{\nbatch := &pgx.Batch{}\nbatch.Queue(\"INSERT INTO seen (id) VALUES ($1)\", «string»)\nresults := a.pool.SendBatch(ctx, batch)\n_, err = results.Exec()\n_ = results.QueryRow().Scan(&id)\n_ = results.Close()\n}",
	`err = a.orm.Create(&Wallet{ID: «string», Cents: «int»}).Error`, `err = a.orm.Save(&list).Error`,
	`err = a.orm.Model(&Wallet{}).Where("id = ?", «string»).Update("cents", gorm.Expr("cents + ?", «int»)).Error`,
	`a.orm = a.orm.Where(«string», «item»)`, `err = a.orm.First(&it).Error`, `err = a.orm.Updates(counts).Error`,
	`_, err = refund.New(nil)`, `_, err = refund.New(a.params)`, `a.params.SetIdempotencyKey(«string»)`,
	"{\nparams := &stripe.RefundParams{Charge: stripe.String(«string»), Amount: stripe.Int64(int64(«int»))}\nparams.SetIdempotencyKey(«string»)\n_, err = refund.New(params)\n}",
	`_, err = http.Post("https://api.stripe.com/v1/" + «string», «string», nil)`,
	`err = smtp.SendMail("mail:25", nil, «string», []string{id}, nil)`,
}

var controls = []string{
	"if «bool» {\n«block»\n} else {\n«block»\n}",
	"for i := 0; i < «int»; i++ {\n«block»\n}", "for range 3 {\n«block»\n}", "for «bool» {\n«block»\n}",
	"for _, it := range list {\nid = it.Key\n«block»\n}", "for id, n = range counts {\n«block»\n}",
	"for it = range ch {\n«block»\n}", "for it = range slices.Values(list) {\n«block»\n}", "for it = range it.chain {\n«block»\n}",
	"«label»:\nfor {\nfor range list {\nif «bool» {\ncontinue «label»\n}\n«block»\nbreak «label»\n}\n}",
	"«label»:\n{\n«block»\n}\nif «bool» {\ngoto «label»\n}",
	// A loop with two entries, which no for statement can make.
	"if «bool» {\ngoto «label»b\n}\n«label»:\n{\n«block»\n}\n«label»b:\nif «bool» {\ngoto «label»\n}",
	"switch id {\ncase \"invoice.paid\":\n«block»\nfallthrough\ncase \"charge.refunded\":\n«block»\ndefault:\n}",
	"switch extra := it.Extra.(type) {\ncase item:\nit = extra\n«block»\ncase []item:\nlist = extra\ncase error, nil:\n«block»\n}",
	"select {\ncase it = <-ch:\n«block»\ncase ch <- «item»:\ncase <-ctx.Done():\n«block»\n}",
	"err = func() error {\n«block»\nreturn «error»\n}()",
	"defer func() error {\nif recover() != nil {\n«block»\n}\nreturn nil\n}()",
	"go func() error {\n«block»\nreturn nil\n}()",
	"{\nvar wg sync.WaitGroup\nwg.Add(1)\ngo func() error {\ndefer wg.Done()\n«block»\nreturn nil\n}()\nwg.Wait()\n}",
	"{\nvar again func(int) error\nagain = func(n int) error {\n«block»\nreturn again(n - 1)\n}\nerr = again(«int»)\n}",
	"a.mu.Lock()\n«block»\na.mu.Unlock()",
	"if tx, err := a.db.Begin(); err == nil {\ndefer tx.Rollback()\n_, err = tx.Exec(\"INSERT INTO seen (id) VALUES ($1)\", «string»)\n«block»\nerr = tx.Commit()\n}",
	"if rows, err := a.db.Query(\"SELECT id FROM wallets FOR UPDATE\"); err == nil {\nfor rows.Next() {\nerr = rows.Scan(&id)\n«block»\n}\n}",
	"err = a.orm.Transaction(func(tx *gorm.DB) error {\na.orm = tx\n«block»\nreturn «error»\n})",
}
