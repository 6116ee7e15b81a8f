package rules_test

// scenario is the body of an HTTP handler, and its verdict under any refactoring.
type scenario struct{ name, expect, body string }

var scenarios = []scenario{
	{"key from order", "none", transferKeyedOn(`"payout-" + order`)},
	{"key from name-based UUID", "none", transferKeyedOn(`uuid.NewSHA1(uuid.NameSpaceURL, []byte(order)).String()`)},
	{"empty key", "missing-key=error", transferKeyedOn(`""`)},
	{"random key", "unstable-key=error", transferKeyedOn(`order + uuid.NewString()`)},
	{"key from clock", "unstable-key=error", transferKeyedOn(`order + time.Now().String()`)},
	{"constant key", "colliding-key=error", transferKeyedOn(`"payout"`)},

	{"claim in transaction", "none", readsEvent + rejects + begins + claims + skipsDuplicate + credits + commits},
	{"no claim", "webhook-dedupe=error", readsEvent + rejects + begins + credits + commits},
	{"claim untested", "webhook-dedupe=error", readsEvent + rejects + begins + claims + "log.Println(n)\n" + credits + commits},
	{"signature error logged", "unverified-webhook=error", readsEvent + "log.Println(err)\n" + begins + claims + skipsDuplicate + credits + commits},
	{"duplicate refused", "rejected-duplicate=warning", readsEvent + rejects + begins + claims + refusesDuplicate + credits + commits},
	{"claim outside transaction", "lost-event=warning", readsEvent + rejects + "tx := db\n" + claims + skipsDuplicate + creditsDirectly},
	{"check, work, record", "racy-dedupe=warning", readsEvent + rejects + looksUp + creditsDirectly + records},
}

func transferKeyedOn(key string) string {
	return `order := r.FormValue("order")
params := <<order string => *stripe.TransferParams = &stripe.TransferParams{Amount: stripe.Int64(100), Destination: stripe.String(order)}>>
params.SetIdempotencyKey(<<order string => string = ` + key + `>>)
_, err := <<params *stripe.TransferParams => (*stripe.Transfer, error) = transfer.New(params)>>
` + fails
}

const (
	fails   = "if err != nil { w.WriteHeader(500); return }\n"
	rejects = "if err != nil { w.WriteHeader(400); return }\n"

	readsEvent = `db := s.DB
body, err := <<r *http.Request => ([]byte, error) = io.ReadAll(r.Body)>>
` + rejects + `signature := <<r *http.Request => string = r.Header.Get("Stripe-Signature")>>
event, err := <<body []byte, signature string => (stripe.Event, error) = webhook.ConstructEvent(body, signature, os.Getenv("SECRET"))>>
`
	begins  = "tx, err := <<db *sql.DB => (*sql.Tx, error) = db.Begin()>>\n" + fails + "defer tx.Rollback()\n"
	commits = "err = <<tx *sql.Tx => error = tx.Commit()>>\n" + fails

	claims = `id := <<event stripe.Event => string = event.ID>>
result, err := <<tx interface{ Exec(string, ...any) (sql.Result, error) }, id string => (sql.Result, error) = tx.Exec("INSERT INTO seen (id) VALUES ($1) ON CONFLICT DO NOTHING", id)>>
` + fails + "n, err := <<result sql.Result => (int64, error) = result.RowsAffected()>>\n" + fails
	skipsDuplicate   = "if <<n int64 => bool = n == 0>> { return }\n"
	refusesDuplicate = "if <<n int64 => bool = n == 0>> { w.WriteHeader(<<=> int = http.StatusConflict>>); return }\n"

	increment       = `Exec("UPDATE wallets SET cents = cents + 100 WHERE id = $1", event.GetObjectValue("customer"))`
	credits         = "_, err = <<tx *sql.Tx, event stripe.Event => (sql.Result, error) = tx." + increment + ">>\n" + fails
	creditsDirectly = "_, err = <<db *sql.DB, event stripe.Event => (sql.Result, error) = db." + increment + ">>\n" + fails

	looksUp = `var found bool
err = <<db *sql.DB, event stripe.Event => *sql.Row = db.QueryRow("SELECT EXISTS (SELECT 1 FROM seen WHERE id = $1)", event.ID)>>.Scan(&found)
` + fails + "if found { return }\n"
	records = `_, err = <<db *sql.DB, event stripe.Event => (sql.Result, error) = db.Exec("INSERT INTO seen (id) VALUES ($1)", event.ID)>>
` + fails
)

// The program around a scenario. The verbs take fields, the body, helpers and wiring.
const (
	scenarioSchema = `CREATE TABLE wallets (id text PRIMARY KEY, cents bigint NOT NULL);
CREATE TABLE seen (id text PRIMARY KEY);
`
	scenarioService = `type Service struct {
DB *sql.DB
%s}
func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
%s}
%s`
	scenarioMain = `func main() {
db, err := sql.Open("pgx", os.Getenv("DATABASE"))
if err != nil { log.Fatal(err) }
http.Handle("POST /payments", &app.Service{
DB: db,
%s})
log.Fatal(http.ListenAndServe(":8080", nil))
}
`
)

var scenarioImports = map[string]string{
	"app":      fixtureModule + "/app",
	"http":     "net/http",
	"io":       "io",
	"lib":      fixtureModule + "/lib",
	"log":      "log",
	"os":       "os",
	"sql":      "database/sql",
	"stripe":   "github.com/stripe/stripe-go/v82",
	"time":     "time",
	"transfer": "github.com/stripe/stripe-go/v82/transfer",
	"uuid":     "github.com/google/uuid",
	"webhook":  "github.com/stripe/stripe-go/v82/webhook",
}
