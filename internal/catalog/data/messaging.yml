# Mail, SMS, chat and queues.
types:
  - name: "{api.sendgrid.com/v3/mail/send,api.resend.com/emails,mailgun.net/v3/,api.postmarkapp.com/email,api.brevo.com/v3/smtp,api.mailjet.com/v3.1/send,api.mailersend.com/v1/email}"
    is: message-url
    text: email
  - {name: "{/Messages.json,/Calls.json,rest.nexmo.com/sms,rest.messagebird.com/messages}", is: message-url, text: SMS}
  - {name: "{hooks.slack.com/,slack.com/api/chat.,discord.com/api/,discordapp.com/api/,api.telegram.org/,webhook.office.com/,chat.googleapis.com/}", is: message-url, text: chat message}
  - {name: "{/oauth/token,/oauth2/token,/oauth/access_token,/oauth/authorization-grant,/openid-connect/token,/oauth2/v2.0/token,/app/installations/*/access_tokens}", is: token-url}
  # Supabase serves PostgREST here.
  - {name: /rest/v1/, is: store-url}
  - {name: "github.com/hibiken/asynq.{SkipRetry,RevokeTask}", is: final-error}
  - {name: github.com/aws/aws-lambda-go/events.SQSEventResponse, is: response, text: BatchItemFailures}
  - {name: github.com/riverqueue/river.Job, is: message, text: river}
  - {name: github.com/hibiken/asynq.Task, is: message, text: asynq}
  - {name: github.com/aws/aws-lambda-go/events.SQSEvent, is: message, text: SQS}
  - {name: github.com/aws/aws-lambda-go/events.SNSEvent, is: message, text: SNS}
  - {name: "github.com/aws/aws-lambda-go/events.{CloudWatch,EventBridge}Event", is: message, text: EventBridge}
  - {name: github.com/aws/aws-lambda-go/events.KinesisEvent, is: message, text: Kinesis}
  - {name: github.com/aws/aws-lambda-go/events.DynamoDBEvent, is: message, text: DynamoDB Streams}
  - {name: "github.com/aws/aws-lambda-go/events.{Kinesis,DynamoDB}EventResponse", is: response, text: BatchItemFailures}
  - {name: "x-{cloudtasks,appengine}-{queuename,taskname,taskretrycount,taskexecutioncount}", is: queue-header, text: Cloud Tasks}
  - {name: "x-{cloudtasks,appengine}-{taskretrycount,taskexecutioncount}", is: delivery-header}
  - {name: github.com/nats-io/nats.go/jetstream.Msg, is: message, text: JetStream}
  - {name: "cloud.google.com/go/{pubsub,internal/pubsub}.Message", is: message, text: Pub/Sub}
  - {name: "github.com/{IBM,Shopify}/sarama.ConsumerGroupClaim", is: message, text: Kafka}
  - {name: "{github.com/hibiken/asynq.ErrTaskIDConflict,github.com/hibiken/asynq.ErrDuplicateTask,go.temporal.io/api/serviceerror.WorkflowExecutionAlreadyStarted}", is: conflict-error}

functions:
  - {name: "{github.com/riverqueue/river.JobCancel,go.temporal.io/sdk/temporal.NewNonRetryableApplicationError}", does: error, traits: [final]}
  - {name: github.com/riverqueue/river.JobSnooze, does: error, traits: [final, snoozes]}
  - {name: "net/smtp.{SendMail,Client.Data}", does: mail, text: email}
  - {name: "github.com/resend/resend-go.*.{Send,SendWithContext}", does: mail, text: email}
  - {name: github.com/resend/resend-go.*.SendWithOptions, does: mail, text: email, key: arg3.IdempotencyKey}
  - {name: "github.com/sendgrid/sendgrid-go.Client.{Send,SendWithContext}", does: mail, text: email}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/{ses,sesv2}.*.Send{,Bulk,Raw,Templated}Email{,WithContext}", does: mail, text: email}
  - {name: github.com/mailgun/mailgun-go.*.Send, does: mail, text: email}
  - {name: "github.com/wneessen/go-mail.{QuickSend,Client.Send,Client.DialAndSend,Client.DialAndSendWithContext}", does: mail, text: email}
  - {name: "{gopkg.in/gomail,gopkg.in/mail,github.com/go-mail/mail,github.com/go-gomail/gomail}.{Send,Dialer.DialAndSend}", does: mail, text: email}
  - {name: "{github.com/jordan-wright/email.Email.Send,github.com/jordan-wright/email.Email.SendWithTLS,github.com/xhit/go-simple-mail.Email.Send}", does: mail, text: email}
  - {name: "github.com/{keighl,mrz1836}/postmark.Client.{SendEmail,SendTemplatedEmail}", does: mail, text: email}
  - {name: github.com/mailjet/mailjet-apiv3-go.Client.SendMailV31, does: mail, text: email}
  - {name: "github.com/twilio/twilio-go/rest/api.ApiService.{CreateMessage,CreateCall}", does: mail, text: SMS}
  - {name: "github.com/go-telegram-bot-api/telegram-bot-api.BotAPI.Send", does: mail, text: chat message}
  - {name: "{gopkg.in/telebot.Bot.Send,github.com/go-telegram/bot.Bot.SendMessage,github.com/bwmarrin/discordgo.Session.ChannelMessageSend}", does: mail, text: chat message}
  - {name: "github.com/slack-go/slack.{PostWebhook,PostWebhookContext,Client.PostMessage,Client.PostMessageContext}", does: mail, text: chat message}
  - {name: "github.com/riverqueue/river/rivertype.JobRow.{Attempt,AttemptedAt,AttemptedBy,Errors,ScheduledAt}", does: fresh, text: the job's attempt, traits: [delivery]}
  - {name: github.com/riverqueue/river.InsertOpts.MaxAttempts, does: attempts}
  # A unique job is forgotten when completed jobs are cleaned, after a day by default.
  - {name: github.com/riverqueue/river.Config.CompletedJobRetentionPeriod, does: window, text: river}
  - {name: github.com/riverqueue/river.Client.Insert, does: publish, text: river, expiry: "=86400000000000", value: arg2, method: =InsertOpts}
  - {name: github.com/riverqueue/river.Client.InsertTx, does: publish, text: river, expiry: "=86400000000000", value: arg3, method: =InsertOpts}
  - {name: "github.com/riverqueue/river.Client.{InsertMany,InsertManyTx}", does: publish, text: river}
  - {name: github.com/riverqueue/river.InsertManyParams.Args, does: option, table: recv}
  - {name: github.com/riverqueue/river.UniqueOpts.ByArgs, does: option, text: river}

  - {name: github.com/hibiken/asynq.GetRetryCount, does: fresh, text: the task's retry count, traits: [delivery]}
  # An expiry of 1 means that the key is forgotten as soon as its job has finished.
  - {name: "github.com/hibiken/asynq.Client.{Enqueue,EnqueueContext}", does: publish, text: asynq, expiry: =1, traits: [refuses]}
  - {name: github.com/hibiken/asynq.NewTask, does: option, table: arg1}
  - {name: github.com/hibiken/asynq.TaskID, does: option, key: arg1}
  - {name: github.com/hibiken/asynq.Retention, does: option, expiry: arg1}
  - {name: github.com/hibiken/asynq.Unique, does: option, key: =payload}
  - {name: github.com/hibiken/asynq.MaxRetry, does: option, value: arg1}
  - {name: github.com/hibiken/asynq.ServeMux.Use, does: use}
  - {name: "github.com/hibiken/asynq.{Handler,HandlerFunc}.ProcessTask", does: next, value: recv}
  - {name: "github.com/hibiken/asynq.ServeMux.{Handle,HandleFunc}", does: register, text: asynq, key: arg1, value: arg2}

  - {name: "go.temporal.io/sdk/internal.{WorkflowExecution.ID,WorkflowExecution.RunID,ActivityInfo.ActivityID}", does: stable}
  - name: "go.temporal.io/sdk/internal.ActivityInfo.{Attempt,StartedTime,Deadline,TaskToken}"
    does: fresh
    text: the activity's attempt
    traits: [delivery]
  - {name: "go.temporal.io/sdk/{worker,internal}.*.{RegisterActivity,RegisterActivityWithOptions}", does: register, text: Temporal, value: arg1, table: arg2.Name}
  - {name: "go.temporal.io/sdk/{worker,internal}.*.{RegisterWorkflow,RegisterWorkflowWithOptions}", does: register, text: Temporal workflow, value: arg1, table: arg2.Name, traits: [replayed]}
  - {name: go.temporal.io/sdk/workflow.ExecuteChildWorkflow, does: publish, text: Temporal workflow, value: arg2}
  - {name: "go.temporal.io/sdk/workflow.{ExecuteActivity,ExecuteLocalActivity}", does: publish, text: Temporal, value: arg2}
  - {name: go.temporal.io/sdk/internal.RetryPolicy.MaximumAttempts, does: attempts}
  - {name: "go.temporal.io/sdk/{client,internal}.Client.ExecuteWorkflow", does: publish, text: Temporal workflow, key: arg2.ID, expiry: =1, value: arg3}
  # The unset policy, ALLOW_DUPLICATE and TERMINATE_IF_RUNNING all free a workflow's ID once its run has closed.
  - {name: go.temporal.io/sdk/internal.StartWorkflowOptions.WorkflowIDReusePolicy, does: option, text: "0 1 4", traits: [keeps]}

  - name: "{github.com/aws/aws-lambda-go/events.SQSMessage,github.com/aws/aws-sdk-go-v2/service/sqs/types.Message,github.com/aws/aws-sdk-go/service/sqs.Message}.ReceiptHandle"
    does: fresh
    text: the receipt handle
    traits: [delivery]
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/sqs.*.{ReceiveMessage,ReceiveMessageWithContext}", does: consume, text: SQS}
  - {name: "github.com/aws/{aws-sdk-go-v2,aws-sdk-go}/service/sqs.*.{DeleteMessage,DeleteMessageWithContext}", does: respond, value: =200}
  # A FIFO queue remembers a deduplication ID for five minutes.
  - {name: "github.com/aws/aws-sdk-go-v2/service/{sqs.Client.SendMessage,sns.Client.Publish}", does: publish, text: SQS, key: arg2.MessageDeduplicationId, expiry: "=300000000000"}
  - {name: "github.com/aws/aws-sdk-go/service/{sqs.SQS.SendMessage,sns.SNS.Publish}{,WithContext}", does: publish, text: SQS, key: arg2.MessageDeduplicationId, expiry: "=300000000000", traits: [context]}

  - {name: "cloud.google.com/go/{pubsub,internal/pubsub}.Message.DeliveryAttempt", does: fresh, text: the delivery attempt, traits: [delivery]}
  - {name: "cloud.google.com/go/pubsub.{Topic,Publisher}.Publish", does: publish, text: Pub/Sub}

  - {name: "github.com/nats-io/nats.go{,/jetstream}.{MsgMetadata.NumDelivered,SequencePair.Consumer}", does: fresh, text: the delivery count, traits: [delivery]}
  - {name: "github.com/nats-io/nats.go{,/jetstream}.*.{Publish,PublishMsg,PublishAsync,PublishMsgAsync}", does: publish, text: JetStream}
  # A stream that the program creates remembers message IDs for two minutes, unless it sets Duplicates.
  - {name: "github.com/nats-io/nats.go{,/jetstream}.StreamConfig.Name", does: window, text: JetStream, expiry: "=120000000000"}
  - {name: "github.com/nats-io/nats.go{,/jetstream}.StreamConfig.Duplicates", does: window, text: JetStream}
  - {name: "github.com/nats-io/nats.go{,/jetstream}.ConsumerConfig.MaxDeliver", does: attempts, text: JetStream}
  - {name: "github.com/nats-io/nats.go{.MsgId,/jetstream.WithMsgID}", does: option, key: arg1}
  - {name: "github.com/nats-io/nats.go.{JetStream,JetStreamContext}.{Subscribe,QueueSubscribe}", does: register, text: JetStream}
  - {name: "github.com/nats-io/nats.go{.Subscription.Fetch,/jetstream.*.Fetch,/jetstream.*.Next}", does: consume, text: JetStream}

  - {name: "{github.com/segmentio/kafka-go.Reader.FetchMessage,github.com/twmb/franz-go/pkg/kgo.Client.PollFetches,github.com/twmb/franz-go/pkg/kgo.Client.PollRecords,github.com/confluentinc/confluent-kafka-go/kafka.Consumer.ReadMessage}", does: consume, text: Kafka}
  - {name: github.com/segmentio/kafka-go.Message.HighWaterMark, does: fresh, text: the partition's high-water mark, traits: [delivery]}
  - name: "{github.com/segmentio/kafka-go.Writer.WriteMessages,github.com/IBM/sarama.SyncProducer.SendMessage,github.com/Shopify/sarama.SyncProducer.SendMessage,github.com/twmb/franz-go/pkg/kgo.Client.Produce,github.com/twmb/franz-go/pkg/kgo.Client.ProduceSync,github.com/confluentinc/confluent-kafka-go/kafka.Producer.Produce}"
    does: publish
    text: Kafka
  - {name: "{github.com/segmentio/kafka-go.Reader.CommitMessages,github.com/IBM/sarama.ConsumerGroupSession.MarkMessage,github.com/Shopify/sarama.ConsumerGroupSession.MarkMessage}", does: respond, value: =200}

  - {name: "github.com/{rabbitmq/amqp091-go,streadway/amqp}.Channel.Consume", does: consume, text: AMQP, value: arg3}
  - {name: github.com/rabbitmq/amqp091-go.Channel.ConsumeWithContext, does: consume, text: AMQP, value: arg4}
  - {name: "github.com/{rabbitmq/amqp091-go,streadway/amqp}.Channel.{Publish,PublishWithContext}", does: publish, text: AMQP}
  - {name: "github.com/{rabbitmq/amqp091-go,streadway/amqp}.Delivery.{DeliveryTag,Redelivered,ConsumerTag}", does: fresh, text: the delivery tag, traits: [delivery]}

  - {name: github.com/ThreeDotsLabs/watermill/message.Publisher.Publish, does: publish, text: watermill, value: arg1}
  - {name: "github.com/ThreeDotsLabs/watermill/components/cqrs.{EventBus.Publish,CommandBus.Send,CommandBus.SendWithModifiedMessage}", does: publish, text: watermill}
  - {name: "github.com/ThreeDotsLabs/watermill/components/cqrs.New{Command,Event}Handler", does: register, text: watermill, value: last}
  - {name: "github.com/ThreeDotsLabs/watermill/components/cqrs.{Command,Event}Processor.AddHandler{,s}", does: register, text: watermill, value: arg1, method: =Handle}
  - {name: "github.com/ThreeDotsLabs/watermill/message.Router.Add{,Consumer,NoPublisher}Handler", does: register, text: watermill, key: arg2, value: last}
  - {name: github.com/ThreeDotsLabs/watermill/message.Subscriber.Subscribe, does: consume, text: watermill}
  - {name: github.com/ThreeDotsLabs/watermill/message.Message.Ack, does: respond, value: =200}
  - {name: github.com/ThreeDotsLabs/watermill/message.Message.Nack, does: respond, value: =500}
  - {name: "github.com/ThreeDotsLabs/watermill.{NewUUID,NewShortUUID,NewULID}", does: fresh, text: a random ID}

  # Cloud Tasks refuses a name that it has seen.
  - {name: cloud.google.com/go/cloudtasks/apiv2.Client.CreateTask, does: publish, text: Cloud Tasks, key: arg2.Task.Name, traits: [refuses]}
  - {name: github.com/aws/aws-sdk-go-v2/service/eventbridge.Client.PutEvents, does: publish, text: EventBridge}
  - {name: "github.com/aws/aws-sdk-go-v2/service/kinesis.Client.{PutRecord,PutRecords}", does: publish, text: Kinesis}

  - name: "{github.com/rabbitmq/amqp091-go.Delivery,github.com/streadway/amqp.Delivery,github.com/nats-io/nats.go.Msg,github.com/nats-io/nats.go/jetstream.Msg,cloud.google.com/go/pubsub.Message,cloud.google.com/go/internal/pubsub.Message}.{Ack,AckSync,DoubleAck}"
    does: respond
    value: =200
  - name: "{github.com/rabbitmq/amqp091-go.Delivery,github.com/streadway/amqp.Delivery,github.com/nats-io/nats.go.Msg,github.com/nats-io/nats.go/jetstream.Msg,cloud.google.com/go/pubsub.Message,cloud.google.com/go/internal/pubsub.Message}.{Nack,Nak,NakWithDelay,Reject}"
    does: respond
    value: =500
  # The server never delivers a terminated message again.
  - {name: "github.com/nats-io/nats.go{,/jetstream}.Msg.{Term,TermWithReason}", does: respond, value: =200}

  - {name: "google.golang.org/grpc.{ClientConn,ClientConnInterface}.Invoke", does: remote, text: a gRPC service}
