# Firestore's documents and queries, and Datastore's entities by key. Aggregations and batches are not modelled.
types:
  - {name: "{google.golang.org/api/iterator.Done,cloud.google.com/go/datastore.ErrNoSuchEntity}", is: missing-error}

functions:
  - {name: "cloud.google.com/go/firestore.{Client,DocumentRef}.Collection", does: query, table: arg1}
  - {name: cloud.google.com/go/firestore.CollectionRef.Doc, does: query, column: =_id, where: arg1}
  - {name: cloud.google.com/go/firestore.CollectionRef.NewDoc, does: query}
  - {name: cloud.google.com/go/firestore.CollectionRef.Add, does: query, verb: insert, set: arg2, traits: [runs, document]}
  - {name: cloud.google.com/go/firestore.DocumentRef.Get, does: query, verb: read, traits: [runs, one, document]}
  - {name: cloud.google.com/go/firestore.Client.RunTransaction, does: transaction, traits: [serializable]}
  # A transaction runs again if a document that it read has changed, which works as a lock does.
  - {name: cloud.google.com/go/firestore.Transaction.Get, does: query, verb: read, traits: [runs, one, document, locks]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Create", does: query, verb: insert, set: arg2, traits: [runs, document]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Set", does: query, verb: update, set: arg2, traits: [runs, document, overwrites]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Update", does: query, verb: update, set: arg2, traits: [runs, one, document]}
  - {name: "cloud.google.com/go/firestore.{DocumentRef,Transaction}.Delete", does: query, verb: delete, traits: [runs, document]}
  - {name: "cloud.google.com/go/firestore.Query.Where{,Path}", does: query, column: arg1, operator: arg2, where: arg3}
  - {name: cloud.google.com/go/firestore.Query.WhereEntity, does: query, column: arg1.Path, operator: arg1.Operator, where: arg1.Value}
  - {name: "cloud.google.com/go/firestore.Query.{Select,SelectPaths,OrderBy,OrderByPath,Limit,LimitToLast}", does: query}
  - {name: cloud.google.com/go/firestore.Query.Documents, does: query, verb: read, traits: [runs, document]}
  - {name: cloud.google.com/go/firestore.Transaction.Documents, does: query, verb: read, traits: [runs, document, locks]}
  - {name: cloud.google.com/go/firestore.DocumentIterator.GetAll, does: outcome}
  - {name: cloud.google.com/go/firestore.DocumentIterator.Next, does: outcome, traits: [one]}
  - {name: cloud.google.com/go/firestore.Increment, does: expression, verb: increment}
  - {name: "cloud.google.com/go/firestore.DocumentSnapshot.{Exists,Data}", does: outcome}
  - {name: cloud.google.com/go/firestore.DocumentSnapshot.Ref, does: row-ref}
  - {name: cloud.google.com/go/firestore.DocumentSnapshot.DataTo, does: outcome, into: arg1}
  # gRPC's NotFound and AlreadyExists.
  - {name: "google.golang.org/grpc{/status,}.Code", does: error-code, value: arg1, text: missing-error=5 conflict-error=6}
  - {name: "google.golang.org/grpc/status.{FromError,Convert}", does: same, value: arg1}
  - {name: "google.golang.org/grpc{/internal,}/status.Status.Code", does: error-code, value: recv, text: missing-error=5 conflict-error=6}

  - {name: "cloud.google.com/go/datastore.{NameKey,IDKey}", does: query, table: arg1, column: =_id, where: arg2}
  - {name: cloud.google.com/go/datastore.IncompleteKey, does: query, table: arg1}
  - {name: cloud.google.com/go/datastore.Client.RunInTransaction, does: transaction, traits: [serializable]}
  - {name: cloud.google.com/go/datastore.Client.NewTransaction, does: begin, traits: [serializable]}
  - {name: cloud.google.com/go/datastore.Transaction.Commit, does: commit}
  - {name: cloud.google.com/go/datastore.Transaction.Rollback, does: rollback}
  - {name: cloud.google.com/go/datastore.Client.Get, does: query, verb: read, into: arg3, traits: [runs, one, document]}
  - {name: cloud.google.com/go/datastore.Transaction.Get, does: query, verb: read, into: arg2, traits: [runs, one, document, locks]}
  - {name: cloud.google.com/go/datastore.Client.Put, does: query, verb: update, set: arg3, traits: [runs, document, overwrites]}
  - {name: cloud.google.com/go/datastore.Transaction.Put, does: query, verb: update, set: arg2, traits: [runs, document, overwrites]}
  - {name: "cloud.google.com/go/datastore.{Client,Transaction}.Delete", does: query, verb: delete, traits: [runs, document]}
