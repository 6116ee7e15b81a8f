# Where a provider's event holds its own ID, and that of its object. The SDKs keep the object's JSON in data.raw.
types:
  - {name: "{id,event_id,data.id,data.object.id,data.raw.id,resource.id}", is: event-id}
