package oddprogram

const schema = `CREATE TABLE wallets (id text PRIMARY KEY, cents bigint NOT NULL);
CREATE TABLE seen (id text PRIMARY KEY);
`

// locals are the variables that the grammar uses, beside ctx, a, id, it and err.
const locals = `n, list, counts := len(id), []item{it, {Cents: 2}, {Cents: 1}}, map[string]int{}
errs, ch := []error(nil), make(chan item, 1)
_, _, _, _, _ = n, list, counts, errs, ch
`

// function and entries take a number, which makes the name unique.
const function = "\nfunc step%d(ctx context.Context, a *App, id string, it item) (err error) {\n" + locals + "«block»\nreturn «error»\n}\n"

// work sets err, and needs ctx, a and id.
const work = "err = func(it item) (err error) {\n" + locals + "«block»\nreturn «func»(ctx, a, id, it)\n}(item{Key: id})\n"

var entries = []string{
	`
func (a *App) Hook%d(w http.ResponseWriter, r *http.Request) {
body, _ := io.ReadAll(r.Body)
event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), "secret")
if err != nil {
w.WriteHeader(400)
return
}
ctx, id := r.Context(), event.ID
` + work + "if err != nil {\nw.WriteHeader(500)\n}\n}\n",
	`
func (a *App) Register%d(mux *asynq.ServeMux) {
mux.HandleFunc("job", func(ctx context.Context, task *asynq.Task) (err error) {
id := string(task.Payload())
` + work + "return err\n})\n}\n",
	"\nfunc (a *App) Sweep%d(ctx context.Context, id string) (err error) {\nfor range time.Tick(time.Hour) {\n" + work + "}\nreturn err\n}\n",
	`
func (a *App) Mount%d(mux *http.ServeMux) {
mux.HandleFunc("/pay", func(w http.ResponseWriter, r *http.Request) {
ctx, id, err := r.Context(), r.FormValue("id"), error(nil)
` + work + "fmt.Fprint(w, err)\n})\n}\n",
}

const prelude = `package shop

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/smtp"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
	"github.com/stripe/stripe-go/v82/webhook"
	"gorm.io/gorm"
)

var _ = []any{
	json.Valid, fmt.Sprint, io.EOF, http.NoBody, smtp.Dial, slices.Max[[]int], sort.Ints, time.Now,
	uuid.Nil, asynq.SkipRetry, pgx.ErrNoRows, refund.Client{}, webhook.ErrNotSigned,
}

var errDone = errors.New("done")

type App struct {
	db     *sql.DB
	pool   *pgxpool.Pool
	orm    *gorm.DB
	mu     sync.Mutex
	params *stripe.RefundParams
	next   runner
	kept   item
	last   string
}

type Wallet struct {
	ID    string
	Cents int
}

type item struct {
	Key   string
	Cents int
	Pair  [2]string
	Next  *item
	Extra any
}

func (it item) with(key string) item {
	if key != "" {
		it.Pair[0], it.Key = it.Key, key
	}
	return it
}

func (it item) chain(yield func(item) bool) {
	for p := &it; p != nil && yield(*p); p = p.Next {
	}
}

type runner interface {
	Run(context.Context, *App, string, item) error
}

type stepFunc func(context.Context, *App, string, item) error

func (f stepFunc) Run(ctx context.Context, a *App, id string, it item) error { return f(ctx, a, id, it) }

type wrapper struct{ runner }

func pick[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

func apply[T, U any](list []T, f func(T) U) (out []U) {
	for _, x := range list {
		out = append(out, f(x))
	}
	return out
}
`
