functions:
  "Java_*_multiply":
    expect: [tile, vplan]
