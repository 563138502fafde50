source: { connection: exports, file: invoices.jsonl, size: 2 }
steps:
  - map:
      no: ${no}
      total: ${net + tax}
target: { uri: "direct:book", key: no, idempotent: true }
