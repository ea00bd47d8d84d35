functions:
  multiply:
    expect: [tile]
  "*column_sums*":
    expect: [vplan]
