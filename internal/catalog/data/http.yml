# Routers, responses and outbound requests.
types:
  - {name: "{x-amzn-trace-id,traceparent,cf-ray}", is: delivery-header}
  - {name: context.Canceled, is: gone-error}
  - name: "{github.com/gin-gonic/gin.Context,github.com/labstack/echo.Context,github.com/gofiber/fiber.Ctx,github.com/cloudwego/hertz/pkg/app.RequestContext,github.com/valyala/fasthttp.RequestCtx,github.com/pocketbase/pocketbase/core.RequestEvent}"
    is: request
    answers: true
  - {name: "{net/http.Request,connectrpc.com/connect.Request}", is: request}
  - {name: "github.com/aws/aws-lambda-go/events.{APIGatewayProxy,APIGatewayV2HTTP,LambdaFunctionURL,ALBTargetGroup}Request", is: request}
  - {name: "github.com/aws/aws-lambda-go/events.{APIGatewayProxy,APIGatewayV2HTTP,LambdaFunctionURL,ALBTargetGroup}Response", is: response, text: StatusCode}

functions:
  - {name: net/http.Request.Context, does: get-field, value: recv.ctx}
  - {name: "net/http.Request.{WithContext,Clone}", does: set-field, into: result.ctx, value: arg1}
  - {name: "{net/http.Request.Header,github.com/aws/aws-lambda-go/events.*.Headers,github.com/aws/aws-lambda-go/events.*.MultiValueHeaders}", does: safe, traits: [headers]}
  - {name: "net/http.Request.{Form,PostForm}", does: safe, traits: [form]}
  - {name: net/url.Values.Get, does: form-value, value: recv, key: arg1}
  - name: "{net/http.Request.FormValue,net/http.Request.PostFormValue,github.com/gin-gonic/gin.Context.PostForm,github.com/gin-gonic/gin.Context.GetPostForm,github.com/gin-gonic/gin.Context.DefaultPostForm,github.com/labstack/echo.Context.FormValue,github.com/gofiber/fiber.Ctx.FormValue}"
    does: form-value
    key: arg1
  - {name: "{net/http.Request.Cookie,github.com/gin-gonic/gin.Context.Cookie,github.com/labstack/echo.Context.Cookie,github.com/gofiber/fiber.Ctx.Cookies}", does: cookie}
  - {name: "github.com/{gorilla/schema,go-playground/form}.Decoder.Decode", does: decode, value: arg2, into: arg1}
  - {name: net/http.MaxBytesReader, does: same, value: arg2}
  - {name: "net/http.Header.{Set,Add}", does: map-set, into: recv, key: arg1, value: arg2, traits: [headers]}
  - {name: "net/http.Header.{Get,Values}", does: map-get, value: recv, key: arg1, traits: [headers]}
  - {name: "net/url.Values.{Set,Add}", does: map-set, into: recv, key: arg1, value: arg2}
  - {name: net/http.NewRequest, does: request, method: arg1, url: arg2, value: arg3}
  - {name: "{net/http,github.com/hashicorp/go-retryablehttp}.NewRequestWithContext", does: request, method: arg2, url: arg3, value: arg4}
  - {name: github.com/hashicorp/go-retryablehttp.NewRequest, does: request, method: arg1, url: arg2, value: arg3}
  - {name: "{net/http.*.Do,net/http.*.RoundTrip,github.com/hashicorp/go-retryablehttp.Client.Do}", does: send, value: arg1}
  - {name: "net/http{,.Client}.{Post,PostForm}", does: send, method: =POST, url: arg1, set: last}
  - {name: "net/http{,.Client}.Get", does: send, method: =GET, url: arg1}
  - {name: "{github.com/go-resty/resty,resty.dev}.Request.Post", does: send, method: =POST, url: arg1}
  - {name: "{github.com/go-resty/resty,resty.dev}.Request.Get", does: send, method: =GET, url: arg1}
  - {name: "{github.com/go-resty/resty,resty.dev}.Request.Execute", does: send, method: arg1, url: arg2}
  - {name: "{github.com/go-resty/resty,resty.dev}.Request.SetHeader", does: option, column: arg1, key: arg2}

  - {name: net/http.ResponseWriter.WriteHeader, does: respond, value: arg1, body: "="}
  - {name: net/http.ResponseWriter.Write, does: respond, value: =200, body: arg1}
  - {name: net/http.Error, does: respond, value: arg3, body: arg2}
  - {name: net/http.Redirect, does: respond, value: arg4}
  - {name: net/http.NotFound, does: respond, value: =404}
  - {name: "net/http.{SetCookie,ResponseController.*}", does: safe}
  - {name: "{html,text}/template.Template.{Execute,ExecuteTemplate}", does: join, into: arg1, value: last}
  - {name: "net/http{,.ServeMux}.{Handle,HandleFunc}", does: route, url: arg1}
  - {name: "net/http.{ListenAndServe,ListenAndServeTLS,Server.Handler}", does: route}
  - {name: "net/http.{Handler,HandlerFunc,ServeMux}.ServeHTTP", does: next, value: recv}

  # go-chi/render writes the status that Status left in the request, or else 200.
  - {name: github.com/go-chi/render.Status, does: respond, value: arg2, body: "="}
  - {name: "github.com/go-chi/render.{JSON,XML,DefaultResponder}", does: respond, value: =200}
  - {name: "github.com/go-chi/render.{HTML,Data,PlainText}", does: respond, value: =200, body: arg3}
  - {name: "github.com/go-chi/render.{Decode,DecodeJSON,DefaultDecoder}", does: decode, value: arg1, into: arg2}
  - {name: github.com/go-chi/render.NoContent, does: respond, value: =204}
  - {name: github.com/go-chi/render.Render, does: render, value: last, method: =Render}
  - {name: "{github.com,gopkg.in}/unrolled/render.Render.{JSON,JSONP,XML,HTML,Data,Text}", does: respond, value: arg2}

  - {name: "github.com/go-chi/chi.*.{Get,Post,Put,Patch,Delete,Handle,HandleFunc,Mount}", does: route, url: arg1}
  - {name: "github.com/go-chi/chi.*.{Method,MethodFunc}", does: route, url: arg2}
  - {name: "{github.com/go-chi/chi,github.com/gorilla/mux,github.com/labstack/echo}.*.{Use,Pre}", does: use}
  - {name: "{github.com/gin-gonic/gin,github.com/gofiber/fiber}.*.Use", does: use, traits: [ordered]}
  - {name: "github.com/go-chi/chi.*.{With,Group}", does: group}
  - {name: github.com/go-chi/chi.*.Route, does: group, url: arg1}
  - {name: "github.com/gorilla/mux.Router.{Handle,HandleFunc}", does: route, url: arg1}
  - {name: "github.com/gorilla/mux.Route.{Handler,HandlerFunc}", does: route}
  - {name: "github.com/gorilla/mux.*.{PathPrefix,Path}", does: group, url: arg1}
  - {name: "github.com/gorilla/mux.*.{Subrouter,Methods,NewRoute}", does: group}
  - {name: "github.com/julienschmidt/httprouter.Router.{GET,POST,PUT,PATCH,DELETE}", does: route, url: arg1}
  - {name: "github.com/julienschmidt/httprouter.Router.{Handle,Handler,HandlerFunc}", does: route, url: arg2}

  - {name: "github.com/gin-gonic/gin.*.{GET,POST,PUT,PATCH,DELETE,Any}", does: route, url: arg1}
  - {name: "{github.com/gin-gonic/gin,github.com/labstack/echo,github.com/gofiber/fiber}.*.{Group,Route}", does: group, url: arg1}
  - {name: "{github.com/go-chi/chi.Mux,github.com/gorilla/mux.Router,github.com/gin-gonic/gin.Engine,github.com/labstack/echo.Echo}.ServeHTTP", does: next, value: recv}
  - {name: "{github.com/gin-gonic/gin.Context,github.com/gofiber/fiber.Ctx}.Next", does: next}
  - {name: "{github.com/gin-gonic/gin.Context.GetHeader,github.com/gofiber/fiber.Ctx.Get,github.com/cloudwego/hertz/pkg/app.RequestContext.GetHeader}", does: map-get, value: recv, key: arg1, traits: [headers]}
  - {name: "{github.com/gin-gonic/gin,github.com/labstack/echo}.Context.Set", does: map-set, key: arg1, value: arg2, traits: [local]}
  - {name: "{github.com/gin-gonic/gin,github.com/labstack/echo}.Context.{Get,MustGet,GetString}", does: map-get, key: arg1, traits: [local]}
  - {name: "github.com/gin-gonic/gin/binding.*.{Bind,BindBody}", does: decode, value: arg1, into: arg2}
  - {name: github.com/gofiber/fiber.Ctx.Locals, does: map-get, key: arg1, set: arg2, traits: [local]}
  - name: "{github.com/gin-gonic/gin.Context,github.com/labstack/echo.Context,github.com/gofiber/fiber.Ctx,github.com/cloudwego/hertz/pkg/app.RequestContext}.{Bind,BindJSON,ShouldBind,ShouldBindJSON,ShouldBindBodyWith,BodyParser,BindAndValidate}"
    does: decode
    value: recv
    into: arg1
  - name: "{github.com/gin-gonic/gin.Context,github.com/labstack/echo.Context,github.com/cloudwego/hertz/pkg/app.RequestContext}.{Status,SetStatusCode,JSON,IndentedJSON,PureJSON,JSONBlob,HTML,NoContent,Redirect,Render,JSONP,JSONPretty,SecureJSON,AsciiJSON,XMLPretty,XMLBlob,HTMLBlob,YAML,TOML,ProtoBuf,Negotiate}"
    does: respond
    value: arg1
  - {name: "{github.com/gin-gonic/gin.Context,github.com/labstack/echo.Context,github.com/cloudwego/hertz/pkg/app.RequestContext}.{String,XML}", does: respond, value: arg1, body: arg2}
  - {name: "{github.com/gin-gonic/gin.Context.Data,github.com/labstack/echo.Context.Blob,github.com/cloudwego/hertz/pkg/app.RequestContext.Data}", does: respond, value: arg1, body: arg3}
  - {name: "{github.com/gin-gonic/gin.ResponseWriter.WriteHeader,github.com/gin-gonic/gin.Context.Status,github.com/labstack/echo.Context.NoContent}", does: respond, value: arg1, body: "="}
  - {name: "github.com/gin-gonic/gin.ResponseWriter.{Write,WriteString}", does: respond, value: =200, body: arg1}
  - {name: "github.com/gin-gonic/gin.Context.{AbortWithStatus,AbortWithStatusJSON,AbortWithError}", does: respond, value: arg1, traits: [aborts]}
  # Middleware turns a recorded error into a status, which is not known here.
  - {name: github.com/gin-gonic/gin.Context.Error, does: respond, value: arg1}
  - {name: github.com/gin-gonic/gin.Context.Abort, does: respond, traits: [aborts]}

  - {name: "github.com/labstack/echo.{Echo,Group}.{GET,POST,PUT,PATCH,DELETE,Any}", does: route, url: arg1, traits: [reversed]}
  - {name: github.com/labstack/echo.Context.Request, does: get-field, value: recv.request}
  - {name: github.com/labstack/echo.Context.SetRequest, does: set-field, into: recv.request, value: arg1}
  - {name: github.com/labstack/echo.Context.Error, does: respond, value: arg1}
  - {name: github.com/labstack/echo.Response.WriteHeader, does: respond, value: arg1}

  - {name: "github.com/gofiber/fiber.{App,Group,Router}.{Get,Post,Put,Patch,Delete,All}", does: route, url: arg1}
  - {name: "github.com/gofiber/fiber.Ctx.{Status,SendStatus}", does: respond, value: arg1, body: "="}
  - {name: github.com/gofiber/fiber.Ctx.JSON, does: respond, value: =200}
  - {name: "github.com/gofiber/fiber.Ctx.{Redirect,RedirectToRoute,RedirectBack}", does: respond, value: =302}
  - {name: "github.com/gofiber/fiber.Ctx.{Send,SendString}", does: respond, value: =200, body: arg1}
  - {name: "github.com/gofiber/fiber.Bind.{JSON,Body,Form,XML,All}", does: decode, value: recv, into: arg1}
  - {name: "github.com/gofiber/fiber.{Ctx.Bind,Bind.WithAutoHandling,Bind.WithoutAutoHandling}", does: same, value: recv}
  - {name: github.com/gofiber/fiber.Ctx.UserContext, does: get-field, value: recv.ctx}
  - {name: github.com/gofiber/fiber.Ctx.SetUserContext, does: set-field, into: recv.ctx, value: arg1}
