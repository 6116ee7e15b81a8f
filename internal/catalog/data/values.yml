# Text, errors, contexts, control flow and sources of fresh values.
functions:
  - {name: time.Now, does: fresh, text: time.Now}
  - {name: time.Since, does: fresh, text: the clock, value: arg1}
  - {name: time.Until, does: fresh, text: the clock}
  - {name: "{github.com/jonboulle/clockwork,github.com/benbjohnson/clock,k8s.io/utils/clock,github.com/coder/quartz}.*.Now", does: fresh, text: the clock}
  - {name: google.golang.org/protobuf/types/known/timestamppb.Now, does: fresh, text: the clock}
  - name: "{math/rand,math/rand.Rand,golang.org/x/exp/rand}.{Int,Intn,IntN,N,Int31,Int31n,Int32,Int32N,Int63,Int63n,Int64,Int64N,Uint,UintN,Uint32,Uint32N,Uint64,Uint64N,Float32,Float64,Perm}"
    does: fresh
    text: math/rand
  - {name: "{math/rand,math/rand.Rand}.Read", does: fresh, text: math/rand, into: arg1}
  - {name: "crypto/rand.{Text,Int,Prime,Reader}", does: fresh, text: crypto/rand}
  - {name: crypto/rand.Read, does: fresh, text: crypto/rand, into: arg1}
  - {name: "os.{Getpid,Getppid}", does: fresh, text: the process ID}
  - {name: "sync/atomic.{AddInt32,AddInt64,AddUint32,AddUint64}", does: fresh, text: a process counter, into: arg1}
  - {name: "sync/atomic.*.Add", does: fresh, text: a process counter}
  - {name: go.uber.org/atomic.*.Inc, does: fresh, text: a process counter}
  - name: "{uuid,github.com/google/uuid,github.com/pborman/uuid}.{New,NewString,NewRandom,NewUUID,NewV4,NewV6,NewV7,NewRandomFromReader}"
    does: fresh
    text: a random UUID
  - name: "{github.com/gofrs/uuid,github.com/gofrs/uuid.*,github.com/satori/go.uuid,github.com/nu7hatch/gouuid,github.com/twinj/uuid}.{NewV1,NewV4,NewV6,NewV7}"
    does: fresh
    text: a random UUID
  - {name: "{github.com/hashicorp/go-uuid.GenerateUUID,github.com/lithammer/shortuuid.New,storj.io/common/uuid.New}", does: fresh, text: a random UUID}
  - {name: "github.com/oklog/ulid.{Make,Now,DefaultEntropy,MustNewDefault}", does: fresh, text: a new ULID}
  - {name: "github.com/rs/xid.{New,NewWithTime}", does: fresh, text: a new XID}
  - {name: "github.com/segmentio/ksuid.{New,NewRandom,NewRandomWithTime}", does: fresh, text: a new KSUID}
  - {name: "github.com/matoous/go-nanoid.{New,Must,Generate,MustGenerate,Nanoid,ID,MustID}", does: fresh, text: a new nanoid}
  - name: "{github.com/bwmarrin/snowflake.Node.Generate,github.com/sony/sonyflake.Sonyflake.NextID,github.com/teris-io/shortid.Generate,github.com/teris-io/shortid.MustGenerate,github.com/teris-io/shortid.Shortid.Generate,github.com/teris-io/shortid.Shortid.MustGenerate,github.com/lucsky/cuid.New,github.com/nrednav/cuid2.Generate,github.com/nats-io/nuid.Next,github.com/samber/lo.RandomString,github.com/thanhpk/randstr.*,github.com/dchest/uniuri.*,go.jetify.com/typeid.Generate}"
    does: fresh
    text: a random ID
  - {name: "{go.mongodb.org/mongo-driver/bson,go.mongodb.org/mongo-driver/bson/primitive}.NewObjectID", does: fresh, text: a new ObjectID}
  - {name: "{gopkg.in/mgo/bson,github.com/globalsign/mgo/bson}.NewObjectId", does: fresh, text: a new ObjectID}
  - name: "{github.com/go-chi/chi/middleware.GetReqID,github.com/gin-contrib/requestid.Get,github.com/aws/aws-lambda-go/lambdacontext.LambdaContext.AwsRequestID,github.com/aws/aws-lambda-go/events.*.RequestID}"
    does: fresh
    text: the request ID
    traits: [delivery]

  - {name: "time.Time.{Format,Truncate,Round}", does: coarsen, value: arg1}
  - {name: "time.Time.{Date,Year,Month,Day,YearDay,ISOWeek,Weekday,Location}", does: coarsen}
  - {name: time.Time.Hour, does: coarsen, value: =3PM}
  - {name: "time.Time.{UTC,Local,In}", does: same, value: recv}
  - {name: time.Time.IsZero, does: is-zero, value: recv}
  - {name: "{time.Time,github.com/shopspring/decimal.Decimal,github.com/alpacahq/alpacadecimal.Decimal,github.com/Rhymond/go-money.Money}.{Add,AddDate,Subtract}", does: sum}
  - {name: "{github.com/shopspring/decimal.Decimal,github.com/alpacahq/alpacadecimal.Decimal}.Sub", does: sum}

  - {name: fmt.Sprintf, does: format, value: arg1}
  - {name: fmt.Fprintf, does: format, into: arg1, value: arg2}
  - {name: "fmt.{Sprint,Sprintln}", does: join, value: arg1}
  - {name: "{fmt.Fprint,fmt.Fprintln,io.WriteString,io.Copy}", does: join, into: arg1, value: arg2}
  - {name: encoding/binary.Write, does: join, into: arg1, value: arg3}
  - {name: "encoding/binary.*.{PutUint16,PutUint32,PutUint64}", does: join, into: arg1, value: arg2}
  - {name: "encoding/hex.Encode", does: join, into: arg1, value: arg2}
  - {name: "{io.ReadFull,io.ReadAtLeast}", does: join, into: arg2, value: arg1}
  - {name: io.TeeReader, does: tee, into: arg2, value: arg1}
  - {name: io.MultiWriter, does: fan-out}
  - {name: io.*.Read, does: join, into: arg1, value: recv}
  - name: "{strings.Builder,bytes.Buffer,hash.*,io.*,hash/maphash.Hash,github.com/cespare/xxhash.Digest}.{Write,WriteString,WriteByte,WriteRune,ReadFrom}"
    does: join
    into: recv
    value: arg1
  - {name: "{strings.Builder.String,bytes.Buffer.String,bytes.Buffer.Bytes}", does: deref, value: recv}
  - {name: strings.Join, does: join, value: arg1, key: arg2}
  - {name: "{path.Join,net/url.JoinPath}", does: join, value: arg1, text: /}
  - {name: "net/url.URL.{JoinPath,Parse,ResolveReference}", does: join, value: recv, text: /}
  - {name: "strings.{Trim,TrimLeft,TrimRight,TrimSuffix}", does: same, value: arg1, traits: [cuts]}
  - name: "{strings.TrimSpace,strings.Clone,strings.NewReader,bytes.NewReader,bytes.NewBuffer,bytes.NewBufferString,io.NopCloser,io.LimitReader,io.ReadAll,io/ioutil.ReadAll,net/url.Parse,sync.OnceValue,sync.OnceValues,sync.OnceFunc,slices.Clone,maps.Clone,slices.Values,reflect.ValueOf,github.com/samber/lo.Must,github.com/MakeNowJust/heredoc.Doc}"
    does: same
    value: arg1
  - {name: net/url.Values.Encode, does: same, value: recv}
  - {name: net/url.URL.String, does: url, value: recv}
  - {name: strings.ToLower, does: same, value: arg1, text: lower}
  - {name: strings.ToUpper, does: same, value: arg1, text: upper}
  - {name: strings.EqualFold, does: compare, text: lower}
  - {name: maps.Copy, does: map-set, into: arg1, value: arg2}
  - {name: slices.All, does: each, value: arg1}
  - {name: slices.Backward, does: each, value: arg1, traits: [reversed]}
  - {name: "{encoding/json,github.com/go-json-experiment/json,github.com/goccy/go-json,github.com/json-iterator/go}.{Marshal,MarshalIndent}", does: encode, value: arg1}
  - {name: "{cmp.Or,github.com/samber/lo.CoalesceOrEmpty}", does: first-set}
  - name: "{github.com/samber/lo.ToPtr,k8s.io/utils/ptr.To,github.com/aws/aws-sdk-go-v2/aws.String,github.com/aws/aws-sdk-go/aws.String,google.golang.org/protobuf/proto.String}"
    does: pointer
    value: arg1
  - {name: "{github.com/samber/lo.FromPtr,github.com/aws/aws-sdk-go-v2/aws.ToString}", does: deref, value: arg1}
  - {name: "{encoding/json,github.com/go-json-experiment/json,encoding/xml,github.com/goccy/go-json,github.com/json-iterator/go,github.com/json-iterator/go.API,github.com/bytedance/sonic,google.golang.org/protobuf/proto,google.golang.org/protobuf/encoding/protojson}.Unmarshal", does: decode, value: arg1, into: arg2}
  - {name: "{encoding/json,github.com/goccy/go-json,github.com/json-iterator/go}.Decoder.Decode", does: decode, value: recv, into: arg1}
  # encoding/json/v2 goes by the name of the first version, like any module.
  - {name: "{encoding/json,github.com/go-json-experiment/json}.{UnmarshalRead,UnmarshalDecode}", does: decode, value: arg1, into: arg2}
  - {name: "{encoding/json,github.com/go-json-experiment/json}.MarshalWrite", does: join, into: arg1, value: arg2}
  - {name: "{encoding/json.NewEncoder,encoding/gob.NewEncoder}", does: same, value: arg1}
  - {name: encoding/json.Encoder.Encode, does: encode, into: recv, value: arg1}
  - {name: encoding/gob.Encoder.Encode, does: join, into: recv, value: arg1}
  - {name: "{strconv.Itoa,strconv.FormatInt,strconv.FormatUint,github.com/google/uuid.UUID.String,github.com/gofrs/uuid.UUID.String}", does: digest}
  - {name: "{encoding/hex.EncodeToString,encoding/base64.Encoding.EncodeToString,encoding/base32.Encoding.EncodeToString}", does: digest, value: arg1}
  - {name: "{crypto/hmac.Equal,crypto/subtle.ConstantTimeCompare,bytes.Equal}", does: compare}
  - {name: "{strings.Contains,slices.Contains,github.com/samber/lo.Contains,golang.org/x/exp/slices.Contains}", does: contains}
  - {name: "{slices,golang.org/x/exp/slices}.{ContainsFunc,IndexFunc}", does: contains}
  - {name: "github.com/samber/lo.{ContainsBy,SomeBy}", does: contains}

  - {name: "context.{Background,TODO}", does: background}
  - {name: "context.{WithCancel,WithCancelCause,WithTimeout,WithDeadline}", does: same, value: arg1}
  - {name: context.WithoutCancel, does: uncancel, value: arg1}
  - {name: context.WithValue, does: with-value, into: arg1, key: arg2, value: arg3}
  - {name: context.Context.Value, does: value-of, value: recv, key: arg1}

  - {name: fmt.Errorf, does: error, text: "%w"}
  - name: "{errors.New,google.golang.org/grpc/status.Error,google.golang.org/grpc/status.Errorf,google.golang.org/grpc/status.Status.Err}"
    does: error
  - name: "{github.com/pkg/errors,github.com/cockroachdb/errors,github.com/go-errors/errors,github.com/go-faster/errors,github.com/juju/errors,github.com/rotisserie/eris,golang.org/x/xerrors,emperror.dev/errors,github.com/zeebo/errs,github.com/zeebo/errs.Class,github.com/samber/oops,github.com/samber/oops.*}.{New,Newf,Errorf}"
    does: error
  - name: "{errors,github.com/pkg/errors,github.com/cockroachdb/errors,github.com/go-faster/errors,github.com/juju/errors,github.com/rotisserie/eris,emperror.dev/errors,github.com/zeebo/errs,github.com/zeebo/errs.Class,github.com/samber/oops,github.com/samber/oops.*,go.uber.org/multierr}.{Join,Unwrap,Cause,Wrap,Wrapf,WithStack,WithMessage,WithMessagef,WithHint,WithHintf,WithDetail,WithSafeDetails,Mark,Trace,Annotate,Combine,Append}"
    does: wrap
  - {name: "{errors,github.com/pkg/errors,github.com/cockroachdb/errors,github.com/go-faster/errors,emperror.dev/errors,golang.org/x/xerrors,github.com/zeebo/errs}.Is", does: error-is}
  - {name: "{errors,github.com/pkg/errors,github.com/cockroachdb/errors,github.com/go-faster/errors,emperror.dev/errors,golang.org/x/xerrors}.{As,AsType}", does: error-as}

  - {name: "{os.Exit,runtime.Goexit}", does: exit}
  - {name: "{log,log.Logger,github.com/sirupsen/logrus,github.com/sirupsen/logrus.*,go.uber.org/zap.*}.{Fatal,Fatalf,Fatalln,Fatalw,Panic,Panicf,Panicln}", does: exit}
  - {name: "github.com/cenkalti/backoff.Retry{,WithData,Notify,NotifyWithData,NotifyWithTimer,NotifyWithTimerAndData}", does: retry}
  - {name: "github.com/avast/retry-go.{Do,DoWithData,*.Do}", does: retry}
  - {name: "{github.com/avast/retry-go.OnRetry,github.com/cenkalti/backoff.WithNotify}", does: same, value: arg1}
  - {name: "github.com/sethvargo/go-retry.{Do,DoValue,Constant,Exponential,Fibonacci}", does: retry}
  - {name: "{github.com/cenkalti/backoff.Permanent,github.com/avast/retry-go.Unrecoverable,github.com/sethvargo/go-retry.RetryableError}", does: wrap}
  - {name: "{golang.org/x/sync/singleflight.Group.Do,github.com/sony/gobreaker.*.Execute,golang.org/x/sync/errgroup.Group.Go}", does: run}
  - {name: "{sync.WaitGroup.Go,time.AfterFunc}", does: spawn}
  - {name: "{sync.WaitGroup.Wait,golang.org/x/sync/errgroup.Group.Wait}", does: wait}
  - {name: reflect.Value.Call, does: reflect, value: arg1}
  - {name: reflect.Value.Interface, does: same, value: recv}
  - {name: "{github.com/robfig/cron.Cron.AddFunc,github.com/go-co-op/gocron.Scheduler.Do,github.com/go-co-op/gocron.NewTask,time.NewTicker}", does: schedule}
  - {name: "github.com/robfig/cron.Cron.{AddJob,Schedule}", does: schedule, method: =Run}
  - {name: github.com/robfig/cron.Chain.Then, does: same, value: arg1}
  - {name: "time.{NewTimer,Sleep}", does: schedule}
  - {name: "time.{Tick,After,Ticker.C,Timer.C}", does: schedule, text: a timer's clock}

types:
  - {name: "{strings,strconv,bytes,fmt,path,unicode,encoding,crypto,hash,math,net/url,slices,maps,github.com/google/uuid,github.com/shopspring/decimal}", is: pure-package}
  - {name: "{testing,github.com/stretchr/testify,github.com/golang/mock,go.uber.org/mock,github.com/onsi/ginkgo,github.com/onsi/gomega}", is: test-package}
  - {name: "{time.Now,the clock}", is: clock}
