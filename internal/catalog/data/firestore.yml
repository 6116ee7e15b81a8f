# Firestore's documents. Its queries and batches are not modelled.
functions:
  - {name: "cloud.google.com/go/firestore.{Client,DocumentRef}.Collection", does: query, table: arg1}
  - {name: cloud.google.com/go/firestore.CollectionRef.Doc, does: query, column: =_id, where: arg1}
  - {name: cloud.google.com/go/firestore.CollectionRef.NewDoc, does: query}
  - {name: cloud.google.com/go/firestore.CollectionRef.Add, does: query, verb: insert, set: arg2, traits: [runs, document]}
  - {name: cloud.google.com/go/firestore.DocumentRef.Get, does: query, verb: read, traits: [runs, one, document]}
  # A transaction runs again if a document that it read has changed, which works as a lock does.
  - {name: cloud.google.com/go/firestore.Transaction.Get, does: query, verb: read, traits: [runs, one, document, locks]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Create", does: query, verb: insert, set: arg2, traits: [runs, document]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Set", does: query, verb: update, set: arg2, traits: [runs, document, overwrites]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Update", does: query, verb: update, set: arg2, traits: [runs, one, document]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Delete", does: query, verb: delete, traits: [runs, document]}
  - {name: cloud.google.com/go/firestore.Increment, does: expression, verb: increment}
  - {name: "cloud.google.com/go/firestore.DocumentSnapshot.{Exists,Data}", does: outcome}
  - {name: cloud.google.com/go/firestore.DocumentSnapshot.DataTo, does: outcome, into: arg1}
  # gRPC's NotFound and AlreadyExists.
  - {name: "google.golang.org/grpc{/status,}.Code", does: error-code, value: arg1, text: missing-error=5 conflict-error=6}
