fixtures:
  claims_db:
    - _id: { _oid: 64b7f0c2a1d3e4f5a6b7c801 }
      shipment: TW-00017
      reason: Damage
      amount: 420
      status: open
      filedAt: { "~d": "2031-03-14T09:30:00Z" }
    - _id: { _oid: 64b7f0c2a1d3e4f5a6b7c802 }
      shipment: TW-00230
      reason: Loss
      amount: 1800
      status: open
      filedAt: { "~d": "2031-03-15T14:00:00Z" }
    - _id: { _oid: 64b7f0c2a1d3e4f5a6b7c803 }
      shipment: TW-00045
      reason: Delay
      amount: 90
      status: settled
      filedAt: { "~d": "2031-02-02T08:15:00Z" }
indexes:
  claims_db: [{ key: { shipment: 1 }, unique: true }]
users:
  admin: { id: ada, name: Ada Okafor, roles: [admin] }
  clerk: { id: ben, name: Ben Lindqvist, roles: [clerk] }
