# Format 1, frozen. Every release must read this file: never edit it.
version: 1
strict: true
rules:
  missing-key: warning
  job-dedupe: error
  racy-dedupe: note
  raw-card-data: off
exclude:
  - legacy
  - "**/*_seed.go"
schema:
  - db/migrations
catalog:
  providers:
    - name: Acme
      hosts: [api.acme.example]
      key_header: Acme-Request-Id
      endpoints:
        - {call: POST /v1/charges, class: money}
  functions:
    - {name: example.com/shop/ids.New, does: fresh}
  types:
    - {name: example.com/shop/acme.Event, is: event, provider: Acme}
