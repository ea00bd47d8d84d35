passes: [interchange, distribute]
