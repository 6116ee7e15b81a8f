# DynamoDB, through either version of the AWS SDK.
types:
  - name: "github.com/aws/{aws-sdk-go-v2/service/dynamodb/types,aws-sdk-go/service/dynamodb}.ConditionalCheckFailedException"
    is: conflict-error
  - name: "github.com/aws/{aws-sdk-go-v2/service/dynamodb/types,aws-sdk-go/service/dynamodb}.TransactionCanceledException"
    is: driver-error
  - {name: conditionalcheckfailed, is: conflict-text}

functions:
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.GetItem{,WithContext}", does: item, verb: read, value: arg2, traits: [context]}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.PutItem{,WithContext}", does: item, verb: insert, value: arg2, traits: [context]}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.UpdateItem{,WithContext}", does: item, verb: update, value: arg2, traits: [context]}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.DeleteItem{,WithContext}", does: item, verb: delete, value: arg2, traits: [context]}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/dynamodb.*.TransactWriteItems{,WithContext}", does: item, value: arg2.TransactItems, traits: [context, batch]}
  - name: "github.com/aws/{aws-sdk-go-v2/feature/dynamodb/attributevalue,aws-sdk-go/service/dynamodb/dynamodbattribute}.{Marshal,MarshalMap}"
    does: same
    value: arg1
  - name: "github.com/aws/{aws-sdk-go-v2/feature/dynamodb/attributevalue,aws-sdk-go/service/dynamodb/dynamodbattribute}.{Unmarshal,UnmarshalMap}"
    does: decode
    value: arg1
    into: arg2
