passes:
  - distribute: { scratch-kib: 16 }
  - interchange
  - flatten: { versioning: false }
  - tile: { rows: 4, vectors: 2, depth: 256, side: 64, scratch-kib: 128 }
  - vplan: { eliminate-reverses: true, reverse-by-stride: false, eliminate-splices: true, tail-folding: mask }
  - vplan: { tail-folding: evl }
functions:
  column_recurrence:
    passes: [distribute, interchange]
    expect: [interchange]
  "debug_*":
    exclude: true
target:
  triple: riscv64-linux-gnu
  cpu: generic-rv64
  tune: spacemit-x60
  features: "+v,+zvl256b"
