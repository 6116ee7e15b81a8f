# Signatures that name no sender. A handler that makes its work depend on one is a webhook, off the payment path.
providers:
  - {name: the sender, proof: hash, takes_no_payments: true}

functions:
  - {name: crypto/hmac.New, does: mac}
  - name: "{crypto/md5.Sum,crypto/sha1.Sum,crypto/sha256.Sum224,crypto/sha256.Sum256,crypto/sha512.Sum384,crypto/sha512.Sum512,crypto/sha512.Sum512_256,crypto/sha3.Sum256,golang.org/x/crypto/sha3.Sum256,golang.org/x/crypto/blake2b.Sum256,hash.*.Sum}"
    does: hash
  # The key is the signature that the request brings.
  - {name: "crypto/{rsa.VerifyPKCS1v15,rsa.VerifyPSS}", does: signature, key: arg4}
  - {name: "crypto/{ecdsa.VerifyASN1,ecdsa.Verify,ed25519.Verify,x509.Certificate.CheckSignature}", does: signature, key: arg3}
  # The value is a token. One from a header logs a user in, and says nothing about the body.
  - {name: "github.com/{golang-jwt/jwt,dgrijalva/jwt-go}{,.Parser}.Parse", does: signature, value: arg1}
  - {name: "github.com/{golang-jwt/jwt,dgrijalva/jwt-go}{,.Parser}.ParseWithClaims", does: signature, value: arg1, into: arg2}
  - {name: "{github.com/go-jose/go-jose,gopkg.in/square/go-jose}.JSONWebSignature.Verify", does: signature}
  - {name: "github.com/lestrrat-go/jwx/jws.Verify", does: signature, value: arg1}
  - {name: "github.com/google/go-github/github.{ValidatePayload,ValidatePayloadFromBody,ValidateSignature}", does: verify, provider: the sender}
