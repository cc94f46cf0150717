- name: a claim is filed
  pageId: claims
  data: claims
  user: [clerk, admin]
  steps:
    - fill: { blockId: claim.shipment, value: TW-00099 }
    - select: { blockId: claim.reason, value: Damage }
    - fill: { blockId: claim.amount, value: 80 }
    - click: file
    - expect: { text: { blockId: open_claims, contains: "TW-00099: Damage, EUR 80" } }
    - expect: { visible: totals_chart }
    - expect:
        db:
          collection: claims
          match: { shipment: TW-00099 }
          equals: [{ reason: Damage, amount: 80, status: open }]

- name: a shipment has only one claim
  pageId: claims
  data: claims
  user: clerk
  steps:
    - click: file
    - expect: { text: { blockId: claim.shipment, contains: required } }
    - expect: { text: { blockId: claim.reason, contains: required } }
    - expect: { text: { blockId: claim.amount, contains: required } }
    - fill: { blockId: claim.shipment, value: TW-00017 }
    - select: { blockId: claim.reason, value: Loss }
    - fill: { blockId: claim.amount, value: 5 }
    - click: file
    - expect: { error: duplicate key }
    - expect: { db: { collection: claims, match: { shipment: TW-00017 }, equals: [{ reason: Damage }] } }

- name: only an admin settles a claim
  pageId: claims
  data: claims
  user: clerk
  steps:
    - expect: { text: { blockId: open_claims, contains: TW-00017 } }
    - expect: { hidden: open_claims.0.settle }
    - as: admin
    - click: open_claims.0.settle
    - expect: { text: { blockId: open_claims, notContains: TW-00017 } }
    - expect: { text: { blockId: open_claims, contains: TW-00230 } }
    - expect:
        db:
          collection: claims
          match: { _id: { _oid: 64b7f0c2a1d3e4f5a6b7c801 } }
          equals: [{ status: settled, settledBy: ada }]
