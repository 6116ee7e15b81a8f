# Where a provider's event holds its own ID, and that of its object. The SDKs keep the object's JSON in data.raw.
types:
  - {name: "{id,event_id,notify_id,alert_id,notificationUUID}", is: event-id}
  - {name: "{created,occurred_at}", is: event-time}
  - {name: "{data,object,raw,resource,payload,content,attributes}", is: event-object}
  - {name: "{type,event_type,event,meta.event_name,notificationType,notify_type,alert_name}", is: common-field}
  - {name: "{currency,currency_code,amount.currency_code,payment.entity.currency}", is: common-field}
  - {name: "{amount,amount_total,amount_paid,amount_due,amount_received,details.totals.total,details.totals.grand_total}", is: amount-field}
  - {name: "{amount.value,amount.total,total_amount,gross_amount,payment.amount_money.amount}", is: amount-field}
  - {name: "{payment,order,refund}.entity.amount", is: amount-field}
  - {name: "{customer,customer.id,customer_id,customer_email,customer_details.email,customer.email,payment.entity.email,payment.entity.customer_id,destination}", is: customer-field}
  - {name: status, is: state-field}
  # A Checkout Session of the third mode, setup, only saves a card.
  - {name: mode, is: paying-kinds, text: payment=payment_intent subscription=subscription}
