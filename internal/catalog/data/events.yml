# Where a provider's event holds its own ID, and that of its object. The SDKs keep the object's JSON in data.raw.
types:
  - {name: "{id,event_id,notify_id,alert_id,notificationUUID}", is: event-id}
  - {name: "{data,object,raw,resource,payload,content,attributes}", is: event-object}
  - {name: "{type,event_type,currency,currency_code,amount,amount_total,amount_paid,amount_due,amount_received,details.totals.total}", is: common-field}
  - {name: "{customer,customer.id,customer_id,customer_email,customer_details.email,destination}", is: customer-field}
  # A Checkout Session of the third mode, setup, only saves a card.
  - {name: mode, is: paying-kinds, text: payment=payment_intent subscription=subscription}
